import java.util.SplittableRandom;

/**
 * The collector under a large live set: {@code LiveData N} builds a cache of N times 64 MB, replaces as much again at
 * random amid short-lived garbage, makes garbage alone, and then collects fully.
 */
public class LiveData {
    record Node(Node left, Node right, byte[] value) {}

    /** Of a tree of depth 4, with compressed references. */
    static final int ENTRY_BYTES = 15 * (24 + 40);

    static Object garbage;

    static Node tree(int depth) {
        return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1), new byte[24]);
    }

    static long size(Node node) {
        return node == null ? 0 : 1 + size(node.left) + size(node.right);
    }

    static void build(Node[] cache) {
        for (int i = 0; i < cache.length; i++) {
            cache[i] = tree(4);
        }
    }

    static void replace(Node[] cache) {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < cache.length; i++) {
            cache[random.nextInt(cache.length)] = tree(4);
            garbage = new byte[4 * ENTRY_BYTES];
        }
        for (int i = 0; i < 4 * cache.length; i++) {
            garbage = new byte[4 * ENTRY_BYTES];
        }
    }

    public static void main(String[] args) {
        Node[] cache = new Node[(int) ((Long.parseLong(args[0]) << 26) / ENTRY_BYTES)];
        Cases.report("build", CollectionTime.of(() -> build(cache)).nanos());
        Cases.report("replace", CollectionTime.of(() -> replace(cache)).nanos());
        Cases.report("System.gc()", CollectionTime.of(System::gc).nanos());
        Cases.report("total", CollectionTime.soFar().nanos());

        long nodes = 0;
        for (Node entry : cache) {
            nodes += size(entry);
        }
        System.out.println(nodes + " nodes");
    }
}

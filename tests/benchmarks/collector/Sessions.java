/**
 * A long run that does little but allocate, with lives of every length: a session lasts until its slot comes round
 * again, and the slots are in rings of 100 KB, 2 MB and 30 MB.
 */
public class Sessions {
    record Session(int number, long[] state, Session parent) {}

    public static void main(String[] args) {
        Session[][] rings = {new Session[1000], new Session[20_000], new Session[300_000]};
        int[] next = new int[rings.length];
        for (int i = 0; i < 1_500_000 * Integer.parseInt(args[0]); i++) {
            int ring = i % 16 == 0 ? 2 : i % 4 == 0 ? 1 : 0;
            rings[ring][next[ring]++ % rings[ring].length] = new Session(i, new long[4], new Session(i, null, null));
        }
        Cases.report("total", CollectionTime.soFar().nanos());
        System.out.println(rings[0][0].number() + " " + rings[1][0].number() + " " + rings[2][0].parent().number());
    }
}

// options: -Xmx16m
// expect: HandlerOfExhaustion.expected
// stress: off

/** The handler of an OutOfMemoryError can do a little work while all that filled the heap is still live. */
public class HandlerOfExhaustion {
    record Link(Link next) {}

    static Link chain;
    static Object kept;

    static void fillAndReport(int round) {
        try {
            kept = new byte[1 << 30];
        } catch (OutOfMemoryError e) {
            System.out.println("a hopeless request does not spend the reserve");
        }
        try {
            while (true) {
                chain = new Link(chain);
            }
        } catch (OutOfMemoryError e) {
            kept = new byte[50_000];
            System.gc();
            String report = round == 0 ? "a constant not yet loaded" : "another";
            System.out.println(new StringBuilder(report).append(": ").append(e).append(" in round ").append(round));
        }
    }

    public static void main(String[] args) {
        for (int round = 0; round < 3; round++) {
            fillAndReport(round);
            chain = null;
        }
    }
}

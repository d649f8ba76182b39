// options: -Xmn16m
/** The mean pause for the same young objects, beside an old generation of N times 4 MB, then of N times 64 MB. */
public class YoungPauses {
    static final Object[] RECENT = new Object[100_000];

    static void churn() {
        for (int i = 0; i < 20_000_000; i++) {
            RECENT[i % RECENT.length] = new long[4];
        }
    }

    static long timeBeside(String name, long oldBytes) {
        Object[][] old = new Object[(int) (oldBytes >> 12)][];
        for (int i = 0; i < old.length; i++) {
            old[i] = new Object[1020];
            old[i][0] = old[i / 2];
        }
        System.gc();
        CollectionTime time = CollectionTime.of(YoungPauses::churn);
        Cases.report(name, (double) time.nanos() / time.count());
        return old.length;
    }

    public static void main(String[] args) {
        long bytes = Long.parseLong(args[0]) << 26;
        System.out.println(timeBeside("small old generation", bytes / 16) + timeBeside("large old generation", bytes));
    }
}

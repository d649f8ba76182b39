import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** How often and how long the collectors have run, by their own account. */
record CollectionTime(long count, long nanos) {
    static CollectionTime soFar() {
        long count = 0;
        long millis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            count += collector.getCollectionCount();
            millis += collector.getCollectionTime();
        }
        return new CollectionTime(count, millis * 1_000_000);
    }

    static CollectionTime of(Runnable work) {
        CollectionTime before = soFar();
        work.run();
        CollectionTime after = soFar();
        return new CollectionTime(after.count - before.count, after.nanos - before.nanos);
    }
}

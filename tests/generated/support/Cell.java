package support;

/** The small object of the programs. The generator derives the names of its fields from their types. */
public final class Cell {
    public final int key;
    public boolean booleanField;
    public byte byteField;
    public char charField;
    public short shortField;
    public int intField;
    public long longField;
    public float floatField;
    public double doubleField;
    public volatile int intVolatile;
    public volatile long longVolatile;
    public volatile float floatVolatile;
    public volatile double doubleVolatile;
    public Cell next;

    public Cell(int key) {
        this.key = key;
    }

    public Cell(int key, long wide, Cell next) {
        this.key = key;
        this.intField = ~key;
        this.longField = wide;
        this.doubleField = wide;
        this.next = next;
    }

    public synchronized int add(int amount) {
        return intField += amount;
    }

    /** May throw while it holds the lock. */
    public synchronized int divide(int divisor) {
        byteField++;
        return intField /= divisor;
    }

    public Cell nextOrThis() {
        return next == null ? this : next;
    }

    long digest() {
        long sum = key + (booleanField ? 3L : 0L) + byteField * 5L + charField * 7L + shortField * 11L + intField * 13L;
        sum += longField * 17 + Float.hashCode(floatField) * 19L + Double.hashCode(doubleField) * 23L;
        sum += intVolatile * 29L + longVolatile * 31 + Float.hashCode(floatVolatile) * 37L;
        return sum + Double.hashCode(doubleVolatile) * 41L + (next == null ? 0 : next.key * 43L + 1);
    }
}

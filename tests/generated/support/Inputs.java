package support;

/** Draws the arguments of a program's calls. Tame ones are small, non-null and of few classes; wild ones are not. */
public final class Inputs {
    private static final int[] WILD_COUNTS = {0, 1, -1, 2, 16, 17, 23, 24, 25, 40};
    private static final int[] WILD_LENGTHS = {0, 1, 5, 11, 15, 16, 23};

    private final Program program;
    private final Object[] shapes = new Object[Program.EARLY_SHAPES];
    private final Object[] tameObjects = {"first", 1000, null, 5L};
    private long state;
    private int wildPercent;

    Inputs(Program program, long seed) {
        this.program = program;
        this.state = seed * 0x9E3779B97F4A7C15L;
    }

    /** A number from 0 up to the bound. */
    int below(int bound) {
        return (int) ((bits() >>> 33) % bound);
    }

    private long bits() {
        return state = state * 6364136223846793005L + 1442695040888963407L;
    }

    private boolean isWild() {
        return wildPercent != 0 && below(100) < wildPercent;
    }

    /** Sets the inputs that are statics. From now on this share of all inputs is wild. */
    void startCall(int percent) {
        wildPercent = percent;
        Heap.rare = isWild() || isWild() ? below(256) & below(256) : 0;
        Heap.count = isWild() ? WILD_COUNTS[below(WILD_COUNTS.length)] : 5 + below(8);
        Heap.origin = isWild() ? Integer.MAX_VALUE - 30 + below(60) : below(100);
        Heap.divisor = isWild() ? below(2) - 1 : 1 + below(9);
        Heap.objects = !isWild() ? tameObjects : below(2) == 0 ? new Cell[4] : new Number[4];
    }

    /** One array of each primitive type, in the order of Heap's. */
    Object[] newArrays() {
        boolean[] booleans = new boolean[Heap.LENGTH];
        byte[] bytes = new byte[Heap.LENGTH];
        char[] chars = new char[Heap.LENGTH];
        short[] shorts = new short[Heap.LENGTH];
        int[] ints = new int[Heap.LENGTH];
        long[] longs = new long[Heap.LENGTH];
        float[] floats = new float[Heap.LENGTH];
        double[] doubles = new double[Heap.LENGTH];
        for (int index = 0; index < Heap.LENGTH; index++) {
            booleans[index] = nextBoolean();
            bytes[index] = nextByte();
            chars[index] = nextChar();
            shorts[index] = nextShort();
            ints[index] = nextInt();
            longs[index] = nextLong();
            floats[index] = nextFloat();
            doubles[index] = nextDouble();
        }
        return new Object[] {booleans, bytes, chars, shorts, ints, longs, floats, doubles};
    }

    public boolean nextBoolean() {
        return bits() < 0;
    }

    public byte nextByte() {
        return (byte) (bits() >> 56);
    }

    public char nextChar() {
        return (char) (bits() >> 48);
    }

    public short nextShort() {
        return (short) (bits() >> 48);
    }

    public int nextInt() {
        if (isWild()) {
            return below(4) == 0 ? (int) (bits() >> 32) : Edges.INTS[below(Edges.INTS.length)];
        }
        return below(120) - 20;
    }

    public long nextLong() {
        if (isWild()) {
            return below(4) == 0 ? bits() : Edges.LONGS[below(Edges.LONGS.length)];
        }
        return below(12_000) - 2000;
    }

    public float nextFloat() {
        return isWild() ? Edges.FLOATS[below(Edges.FLOATS.length)] : (below(1000) - 200) / 7f;
    }

    public double nextDouble() {
        return isWild() ? Edges.DOUBLES[below(Edges.DOUBLES.length)] : (below(1000) - 200) / 7d;
    }

    public Cell nextCell() {
        if (isWild() && below(2) == 0) {
            return null;
        }
        return below(2) == 0 ? Heap.cell : Heap.cell.nextOrThis();
    }

    /** While inputs are tame, it is of the first so many classes. A class is loaded when it is first drawn. */
    public Object nextShape(int tameKinds) {
        int kind = isWild() ? below(shapes.length + 2) : below(tameKinds);
        if (kind >= shapes.length) {
            return kind == shapes.length ? null : Heap.shape;
        }
        if (shapes[kind] == null) {
            shapes[kind] = program.newShape(kind);
        }
        return shapes[kind];
    }

    public Object nextObject() {
        return switch (isWild() ? below(6) : 0) {
            case 0 -> nextCell();
            case 1 -> nextInt();
            case 2 -> "text";
            case 3 -> Heap.intArray;
            case 4 -> nextShape(shapes.length);
            default -> null;
        };
    }

    /** The type is a position among Heap's arrays. */
    public Object nextArray(int type) {
        if (isWild()) {
            return below(4) == 0 ? null : Heap.copy(Heap.arrays[type], WILD_LENGTHS[below(WILD_LENGTHS.length)]);
        }
        return below(2) == 0 ? Heap.arrays[type] : Heap.otherArrays[type];
    }
}

/** Fields, elements, arithmetic, type checks and switches. */
public class Data {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    static final Object[] MIXED = {"text", 1, new java.util.ArrayList<>(), new int[0]};
    static final String[] WORDS = {"north", "east", "south", "west"};
    static final Suit[] SUITS = Suit.values();

    static int shared;
    int plain;
    volatile long ordered;
    Object link;

    public static void main(String[] args) throws Throwable {
        Data data = new Data();
        int[] ints = new int[1024];
        byte[] bytes = new byte[1024];
        double[][] matrix = new double[32][32];
        CharSequence[] texts = new CharSequence[1024];
        System.gc(); // Stores into old objects are the ones that a collector must note.
        Cases.loop("field", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                data.plain = i;
                sum += data.plain;
            }
            return sum;
        });
        Cases.loop("static field", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                shared = i;
                sum += shared;
            }
            return sum;
        });
        Cases.loop("volatile field", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                data.ordered = i;
                sum += data.ordered;
            }
            return sum;
        });
        Cases.loop("reference field", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                data.link = MIXED[i & 3];
                sum += data.link == MIXED[0] ? 1 : 0;
            }
            return sum;
        });
        Cases.loop("int element", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                ints[i & 1023] = i;
                sum += ints[i & 1023];
            }
            return sum;
        });
        Cases.loop("byte element", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                bytes[i & 1023] = (byte) i;
                sum += bytes[i & 1023];
            }
            return sum;
        });
        Cases.loop("matrix element", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                matrix[i & 31][7] = i;
                sum += (long) matrix[i & 31][7];
            }
            return sum;
        });
        Cases.loop("reference element", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                texts[i & 1023] = WORDS[i & 3];
                sum += texts[i & 1023] == WORDS[0] ? 1 : 0;
            }
            return sum;
        });
        Cases.loop("division", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += 1_000_000_007L / (i + 1) + i % 7;
            }
            return sum;
        });
        Cases.loop("floating point", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) ((i * 1.5 + 2) / 3.25f);
            }
            return sum;
        });
        Cases.loop("floating remainder", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) ((i & 1023) * 7.5 % 11);
            }
            return sum;
        });
        Cases.loop("instanceof, class", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += MIXED[i & 3] instanceof Number ? 1 : 0;
            }
            return sum;
        });
        Cases.loop("instanceof, interface", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += MIXED[i & 3] instanceof Comparable ? 1 : 0;
            }
            return sum;
        });
        Cases.loop("cast", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += ((int[]) MIXED[3]).length + ((Comparable<?>) MIXED[i & 1] == null ? 0 : 1);
            }
            return sum;
        });
        Cases.loop("switch, dense", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += switch (i & 3) {
                    case 0 -> 5;
                    case 1 -> 7;
                    case 2 -> 11;
                    default -> 13;
                };
            }
            return sum;
        });
        Cases.loop("switch, sparse", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += switch ((i & 7) << 10) {
                    case 0, 7 << 10 -> 5;
                    case 1 << 10, 99 -> 7;
                    case 3 << 10, -4 -> 11;
                    default -> 13;
                };
            }
            return sum;
        });
        Cases.each("switch, string", i -> switch (WORDS[i & 3]) {
            case "north" -> 5;
            case "south" -> 7;
            default -> 11;
        });
        Cases.each("switch, enum", i -> switch (SUITS[i & 3]) {
            case CLUBS, SPADES -> 5;
            case DIAMONDS, HEARTS -> 7;
        });
    }
}

// jdk: 21-
// stress: 50000
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The intrinsics for methods that JDK 17 lacks, or in which it differs, give what the library's Java does. */
public class NewerIntrinsics {
    static final Random RANDOM = new Random(21);
    static final int[] PLACES = {-1, 0, 1, 8, 19, 20, 21, Integer.MAX_VALUE};
    static final long[] BITS = {0, 1, -1, 0xf0f0, Integer.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, 0x123456789abcdefL};

    static long digest;

    static void note(long value) {
        digest = digest * 1_000_003 + value;
    }

    static void note(String text) {
        text.chars().forEach(NewerIntrinsics::note);
    }

    static void attempt(Callable<Object> call) throws Exception {
        try {
            note(call.call().toString());
        } catch (RuntimeException thrown) {
            note(thrown.getClass().getName());
        }
    }

    static void report(String name) {
        System.out.println(name + " " + digest);
    }

    static void print(double number) {
        note(Double.toString(number));
        note(Float.toString((float) number));
        StringBuilder builder = new StringBuilder(RANDOM.nextInt(50)).append(RANDOM.nextInt(8) == 0 ? "\u03bb" : "x");
        note(builder.append(number).append((float) number).append(builder.capacity()).toString());
    }

    static void printing(int count) {
        for (double number : new double[] {0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 2e-323,
                -Double.MIN_NORMAL, Double.MAX_VALUE, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, 2e23}) {
            print(number);
        }
        for (int power = -25; power <= 25; power++) {
            for (String digits : new String[] {"1", "-25", "9999999", "1002003004"}) {
                print(Double.parseDouble(digits + "E" + power));
            }
        }
        // The numbers that round to a power of two are not centred on it.
        for (int power = Double.MIN_EXPONENT; power <= Double.MAX_EXPONENT; power++) {
            print(Math.scalb(1.0, power));
        }
        for (int index = 0; index < count; index++) {
            print(Double.longBitsToDouble(RANDOM.nextLong()));
            print(Float.intBitsToFloat(RANDOM.nextInt()));
            print(RANDOM.nextInt() / 1024.0);
        }
        report("printing");
    }

    static void halves() {
        for (int half = 0; half <= 0xffff; half++) {
            int bits = Float.floatToIntBits(Float.float16ToFloat((short) half));
            note(bits);
            // Around the midpoint to the next half, too.
            int midpoint = Float.floatToIntBits((Float.intBitsToFloat(bits) + Float.float16ToFloat((short) (half + 1))) / 2);
            for (int near : new int[] {bits, midpoint - 1, midpoint, midpoint + 1, RANDOM.nextInt()}) {
                float number = Float.intBitsToFloat(near);
                note(Float.isNaN(number) ? 0 : Float.floatToFloat16(number));
            }
        }
        note(Float.isNaN(Float.float16ToFloat(Float.floatToFloat16(Float.NaN))) ? 1 : 0);
        report("halves");
    }

    static void bits() {
        for (long left : BITS) {
            for (long right : BITS) {
                note(Long.compress(left, right));
                note(Long.expand(left, right));
                note(Integer.compress((int) left, (int) right));
                note(Integer.expand((int) left, (int) right));
                note(Math.unsignedMultiplyHigh(left, right));
            }
        }
        report("bits");
    }

    static void texts() throws Exception {
        for (char odd : new char[] {0, 1, 0x7f, 0x80, 0xff, 0x100}) {
            for (int place = 0; place < 20; place++) {
                String text = "a".repeat(place) + odd + "b".repeat(19 - place);
                byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
                note(new String(encoded, StandardCharsets.UTF_8) + new String(encoded, StandardCharsets.US_ASCII));
                ByteArrayOutputStream written = new ByteArrayOutputStream();
                new DataOutputStream(written).writeUTF(text);
                note(new BigInteger(written.toByteArray()).toString(16));
                note(ByteBuffer.wrap(encoded, place, encoded.length - place).hashCode());
                note(Arrays.hashCode(new short[] {(short) -odd, 2, (short) place, 4, Short.MIN_VALUE}));
                note(new BigInteger(encoded).negate().hashCode());
            }
            String text = "a".repeat(8) + odd + "b".repeat(11);
            for (int from : PLACES) {
                for (int to : PLACES) {
                    attempt(() -> text.indexOf(odd, from, to) + " " + text.indexOf('b' + 0x100, from, to));
                }
            }
        }
        report("texts");
    }

    static void chaCha() throws Exception {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        Cipher cipher = Cipher.getInstance("ChaCha20");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "ChaCha20"),
                new ChaCha20ParameterSpec(Arrays.copyOf(key, 12), -9));
        note(Arrays.toString(cipher.update(new byte[100])) + Arrays.toString(cipher.doFinal(new byte[200])));
        report("ChaCha20");
    }

    /** An argument asks for that many random numbers to be printed. */
    public static void main(String[] args) throws Exception {
        printing(args.length > 0 ? Integer.parseInt(args[0]) : 1000);
        halves();
        bits();
        texts();
        chaCha();
    }
}

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** What JDK 21 has added to the language and the library, or does in a new way. */
public class NewerLibrary {
    sealed interface Shape {}

    record Circle(int radius) implements Shape {}

    record Box(int width, int height) implements Shape {}

    enum Mark implements Shape { DOT, CROSS }

    static final Shape[] SHAPES = {new Circle(1), new Box(2, 3), Mark.DOT, new Box(4, 4)};
    static final TimeUnit[] UNITS = TimeUnit.values();
    static final String TEXT = "a word, ".repeat(100) + "the end!";

    static int area(Shape shape) {
        return switch (shape) {
            case Circle(int radius) -> 3 * radius * radius;
            case Box(int width, int height) when width == height -> width * width;
            case Box box -> box.width() * box.height();
            case Mark.DOT -> 0;
            case Mark.CROSS -> 1;
        };
    }

    static int rank(TimeUnit unit) {
        return switch (unit) {
            case DAYS -> 2;
            case TimeUnit other when other.ordinal() > 3 -> 1;
            default -> 0;
        };
    }

    static void timeText() throws Throwable {
        byte[] encoded = TEXT.getBytes(StandardCharsets.UTF_8);
        short[] shorts = new short[200];
        Cases.each("find a character", i -> TEXT.indexOf('!', i & 7, TEXT.length()));
        Cases.each("decode ASCII", i -> new String(encoded, StandardCharsets.UTF_8).length());
        Cases.each("hash shorts", i -> Arrays.hashCode(shorts));
        Cases.each("print a long", i -> Long.toString(1_000_000_007L * (i & 1023)).length());
        Cases.each("print a double", i -> Double.toString((i & 1023) / 7.0).length());
        Cases.each("append a float", i -> new StringBuilder(32).append((i & 1023) / 7f).length());
        Cases.each("parse a double", i -> (long) Double.parseDouble("12345.678"));
        Cases.each("format", i -> "%5d %s %.2f".formatted(i & 1023, "word", 2.5).length());
        Cases.each("print a decimal", i -> BigDecimal.valueOf(i & 1023, 2).toString().length());
        Cases.each("print a UUID", i -> new UUID(i, ~i).toString().length());
        Cases.each("print hexadecimal", i -> HexFormat.of().formatHex(encoded, 0, 32).length());
        Cases.each("write and read data", i -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream output = new DataOutputStream(bytes);
            output.writeLong(i);
            output.writeUTF(TEXT);
            DataInputStream input = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            return input.readLong() + input.readUTF().length();
        });
    }

    static void timeBits() throws Throwable {
        byte[] data = new byte[1024];
        ByteBuffer buffer = ByteBuffer.wrap(data);
        MessageDigest sha3 = MessageDigest.getInstance("SHA3-256");
        Cipher chaCha = Cipher.getInstance("ChaCha20");
        chaCha.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "ChaCha20"),
                new ChaCha20ParameterSpec(new byte[12], 0));
        Cases.each("compress and expand", i -> Long.expand(Long.compress(i, 0x5555_0f0f_00ffL), 0xf0f0_3333L));
        Cases.each("half precision", i -> (long) Float.float16ToFloat(Float.floatToFloat16((i & 1023) / 3f)));
        Cases.each("unsigned product", i -> Math.unsignedMultiplyHigh(-i, 0x9e3779b97f4a7c15L));
        Cases.each("arc tangent", i -> (long) (1000 * Math.atan2(i & 1023, 100)));
        Cases.each("hyperbolic tangent", i -> (long) (1000 * Math.tanh((i & 1023) / 512.0)));
        Cases.each("cube root", i -> (long) (1000 * Math.cbrt(i & 1023)));
        Cases.each("buffer", i -> buffer.putInt(i & 511, i).getInt(i & 511));
        Cases.each("SHA-3", i -> sha3.digest(new byte[1024])[0]);
        Cases.each("ChaCha20", i -> chaCha.update(data, 0, data.length, data));
    }

    public static void main(String[] args) throws Throwable {
        Cases.each("pattern switch", i -> area(SHAPES[i & 3]));
        Cases.each("enum switch with a guard", i -> rank(UNITS[i % UNITS.length]));
        timeText();
        timeBits();
    }
}

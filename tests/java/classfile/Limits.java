// options: -Xss512k
// stress: off
// expect: Limits.expected
import java.io.ByteArrayOutputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.function.IntFunction;

/** Classes at the limits of docs/limits.md run, and those past them fail with an error. */
public class Limits {
    static final int ACCESS = RawClass.PUBLIC | RawClass.STATIC;
    static final String DESCRIPTOR = "(Ljava/lang/Object;)Ljava/lang/Object;";
    static final int ALOAD_0 = 0x2a, ASTORE_0 = 0x4b, POP = 0x57, GOTO = 0xa7, ARETURN = 0xb0, INVOKESTATIC = 0xb8;

    @Retention(RetentionPolicy.RUNTIME)
    public @interface Marked {
        int[] value();
    }

    static byte[] u2(int... values) {
        return RawClass.u2(values);
    }

    static byte[] bytes(Object... parts) {
        return RawClass.bytes(parts);
    }

    static byte[] repeat(int count, IntFunction<byte[]> part) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int index = 0; index < count; index++) {
            out.writeBytes(part.apply(index));
        }
        return out.toByteArray();
    }

    static Class<?> define(RawClass raw) {
        return new RawClass.Loader().define(raw);
    }

    static void run(String title, RawClass raw) {
        check(title, () -> define(raw).getMethod("m", Object.class).invoke(null, "runs"));
    }

    static void check(String title, Outcome.Action action) {
        Outcome.showType(title, action);
    }

    /** A collection inside the method makes the VM work out its reference map. */
    static byte[] collect(RawClass raw) {
        return bytes(INVOKESTATIC, u2(raw.methodRef("java/lang/System", "gc", "()V")));
    }

    static RawClass withMethod(RawClass raw, byte[] code, byte[] handlers, int frameCount, byte[] frames) {
        byte[] stackMap = raw.attribute("StackMapTable", u2(frameCount), frames);
        return raw.method(ACCESS, "m", DESCRIPTOR, raw.code(1, 1, code, handlers, stackMap));
    }

    static RawClass ofLength(int length) {
        return withMethod(new RawClass("C"), bytes(new byte[length - 2], ALOAD_0, ARETURN), u2(0), 0, bytes());
    }

    /** One try block after another, each with a cast in it and a handler of its own. */
    static RawClass manyHandlers(int count) {
        RawClass raw = new RawClass("C");
        byte[] block = bytes(ALOAD_0, 0xc0, u2(raw.type("java/lang/String")), GOTO, u2(3), ASTORE_0);
        byte[] code = bytes(collect(raw), repeat(count, index -> block), ALOAD_0, ARETURN);
        byte[] handlers = repeat(count, index -> u2(3 + 8 * index, 7 + 8 * index, 10 + 8 * index, 0));
        byte[] object = bytes(7, u2(raw.superClass));
        byte[] frames = repeat(count, index -> bytes(64 + (index == 0 ? 10 : 7), object));
        return withMethod(raw, code, bytes(u2(count), handlers), count, frames);
    }

    /** Each block jumps to the one before it, which is the worst order for an analysis of liveness. */
    static RawClass backwardJumps(int count) {
        RawClass raw = new RawClass("C");
        byte[] block = bytes(0x03, 0x3c, GOTO, u2(-7));
        byte[] code = bytes(collect(raw), 0xc8, RawClass.u4(5 * count + 5), ALOAD_0, 0, 0, 0, ARETURN,
                repeat(count, index -> block));
        byte[] stackMap = raw.attribute("StackMapTable", u2(count + 1), 8, repeat(count, index -> bytes(4)));
        return raw.method(ACCESS, "m", DESCRIPTOR, raw.code(1, 2, code, u2(0), stackMap));
    }

    static RawClass withParameters(int count) {
        return ofLength(2).method(ACCESS | RawClass.NATIVE, "n", "(" + "I".repeat(count) + ")V");
    }

    /** Each constant is the argument of the next. */
    static RawClass nestedConstants(int depth) {
        RawClass raw = new RawClass("C");
        int cast = raw.constant(15, 6, u2(raw.methodRef("java/lang/invoke/ConstantBootstraps", "explicitCast",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;" + DESCRIPTOR.substring(1))));
        int type = raw.nameAndType("c", "Ljava/lang/Object;");
        int innermost = raw.string("runs");
        byte[] bootstraps = repeat(depth, index -> u2(cast, 1, raw.constant(17, u2(index, type)) - 1));
        raw.classAttribute("BootstrapMethods", u2(depth), bootstraps);
        return withMethod(raw, bytes(0x13, u2(innermost + depth), ARETURN), u2(0), 0, bytes());
    }

    static RawClass nestedAnnotation(int depth) {
        RawClass raw = ofLength(2);
        byte[] array = bytes((int) '[', u2(1));
        // The library passes over an element that the annotation does not have.
        raw.classAttribute("RuntimeVisibleAnnotations", u2(1, raw.text("LLimits$Marked;"), 1, raw.text("other")),
                repeat(depth, index -> array), (int) 'I', u2(raw.constant(3, new byte[4])));
        return raw;
    }

    static RawClass nestedSignature(int depth) {
        RawClass raw = ofLength(2);
        raw.classAttribute("Signature", u2(raw.text("<T:Ljava/lang/Object;>" + "LC<".repeat(depth) + "TT;" + ">;".repeat(depth))));
        return raw;
    }

    public static void main(String[] args) {
        run("longest method", ofLength(65535));
        run("too long", ofLength(65536));
        run("most parameters", withParameters(255));
        run("too many", withParameters(256));
        run("most dimensions", ofLength(2).field(0, "f", "[".repeat(255) + "I"));
        run("too many", ofLength(2).field(0, "f", "[".repeat(256) + "I"));
        run("many handlers", manyHandlers(8000));
        run("backward jumps", backwardJumps(13_000));
        run("nested constants", nestedConstants(20));
        run("deeper than the stack", nestedConstants(10_000));
        // HotSpot dies on the deeper annotation, so the expected output is a file.
        for (int depth : new int[] {20, 13_000}) {
            run("class with an annotation of depth " + depth, nestedAnnotation(4 * depth));
            check("its annotation", () -> define(nestedAnnotation(4 * depth)).getAnnotations().length);
            run("class with a signature of depth " + depth, nestedSignature(depth));
            check("its signature", () -> define(nestedSignature(depth)).getTypeParameters().length);
        }
    }
}

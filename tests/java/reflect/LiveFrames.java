// options: -Xint --add-opens java.base/java.lang=ALL-UNNAMED
// stress: 50
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;

/** The JDK-internal view of a frame's locals and monitors. */
public class LiveFrames {
    static Object call(String type, String name, Object receiver) throws Exception {
        Method method = Class.forName(type).getDeclaredMethod(name);
        method.setAccessible(true);
        return method.invoke(receiver);
    }

    static long word(Object slot) {
        return Long.parseLong(slot.toString());
    }

    static long wide(Object first, Object second) throws Exception {
        boolean isOneWord = call("java.lang.LiveStackFrame$PrimitiveSlot", "size", first).equals(8);
        return isOneWord ? word(second) : word(first) << 32 | word(second) & 0xFFFFFFFFL;
    }

    static void showCaller() throws Exception {
        Method factory = Class.forName("java.lang.LiveStackFrame").getMethod("getStackWalker", Set.class);
        factory.setAccessible(true);
        StackWalker walker = (StackWalker) factory.invoke(null, Set.of());
        Object frame = walker.walk(frames -> frames.skip(1).findFirst()).get();
        Object[] locals = (Object[]) call("java.lang.LiveStackFrame", "getLocals", frame);
        System.out.println(locals.length + " locals: " + locals[0] + " " + (int) word(locals[1]) + " "
                + wide(locals[2], locals[3]) + " " + locals[4] + " " + Double.longBitsToDouble(wide(locals[5], locals[6]))
                + " " + locals[7] + " " + locals[9]);
        Object[] monitors = (Object[]) call("java.lang.LiveStackFrame", "getMonitors", frame);
        System.out.println(Arrays.stream(monitors).map(Object::toString).sorted().toList());
    }

    synchronized void subject(int number, long big, String text) throws Exception {
        double real = number / 4.0;
        Object lock = "lock";
        showCaller();
        synchronized (lock) {
            number++;
            text = "changed";
            showCaller();
        }
    }

    @Override
    public String toString() {
        return "receiver";
    }

    public static void main(String[] args) throws Exception {
        new LiveFrames().subject(-7, 0x1234567890ABCDEFL, "text");
    }
}

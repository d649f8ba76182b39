import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;

/** Method handles, variable handles and what the library builds on them. */
public class Handles {
    record Point(int x, String label) {}

    static final MethodType BINARY = MethodType.methodType(int.class, int.class, int.class);
    static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle VIEW = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final MethodHandle SUM;
    static final MethodHandle GUARDED;
    static final VarHandle FIELD;

    static {
        try {
            SUM = MethodHandles.lookup().findStatic(Integer.class, "sum", BINARY);
            GUARDED = new SwitchPoint().guardWithTest(SUM, MethodHandles.empty(BINARY));
            FIELD = MethodHandles.lookup().findVarHandle(Handles.class, "field", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    int field;

    public static void main(String[] args) throws Throwable {
        MethodHandle adapted = MethodHandles.filterReturnValue(SUM, MethodHandles.insertArguments(SUM, 0, 7));
        MethodHandle mutable = new MutableCallSite(SUM).dynamicInvoker();
        Cases.each("invokeExact", i -> (int) SUM.invokeExact(i, 1));
        Cases.each("invoke, converting", i -> (Integer) SUM.invoke((Object) (i & 63), 1));
        Cases.each("adapted handle", i -> (int) adapted.invokeExact(i, 1));
        Cases.each("mutable call site", i -> (int) mutable.invokeExact(i, 1));
        Cases.steady("switch point", i -> (int) GUARDED.invokeExact(i, 1));
        MethodHandle[] many = new MethodHandle[1024];
        for (int index = 0; index < many.length; index++) {
            many[index] = MethodHandles.insertArguments(SUM, 0, index);
        }
        Cases.each("one of many handles", i -> (int) many[i % many.length].invokeExact(i));
        Cases.each("invokeWithArguments", i -> (Integer) SUM.invokeWithArguments(i, 1));
        Cases.each("findStatic", i -> MethodHandles.lookup().findStatic(Math.class, "max", BINARY).type()
                .parameterCount());

        Handles holder = new Handles();
        int[] ints = {1, 2, 3, 4};
        byte[] bytes = "sixteen letters!".getBytes();
        AtomicLong atomic = new AtomicLong(3);
        ByteBuffer direct = ByteBuffer.allocateDirect(16).put(bytes);
        Cases.each("VarHandle, compareAndSet", i -> FIELD.compareAndSet(holder, 0, 0) ? 1 : 0);
        Cases.each("VarHandle, element", i -> (int) ELEMENT.getAcquire(ints, i & 3));
        Cases.each("VarHandle, byte view", i -> (long) VIEW.get(bytes, i & 7));
        Cases.each("AtomicLong", i -> atomic.getAndAdd(0));
        Cases.each("direct buffer", i -> direct.getInt(i & 7));
        ByteBuffer wrapped = ByteBuffer.wrap(bytes);
        Cases.each("heap buffer", i -> wrapped.getInt(i & 7));

        Point point = new Point(1, "one");
        Cases.each("record methods", i -> point.hashCode() + (point.equals(new Point(i, "one")) ? 1 : 0));
    }
}

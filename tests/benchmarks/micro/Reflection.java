import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.function.IntSupplier;

/** Reflective calls and queries. */
public class Reflection {
    public int field = 5;

    public int next(int value) {
        return value + 1;
    }

    @SuppressWarnings("removal")
    public static void main(String[] args) throws Throwable {
        Reflection target = new Reflection();
        Method method = Reflection.class.getMethod("next", int.class);
        Constructor<Reflection> constructor = Reflection.class.getConstructor();
        Field field = Reflection.class.getField("field");
        IntSupplier proxy = (IntSupplier) Proxy.newProxyInstance(null, new Class<?>[] {IntSupplier.class},
                (self, called, arguments) -> 7);
        Object ints = new int[] {1, 2, 3, 4};
        Class<?> type = ArrayList.class;

        Cases.each("Method.invoke", i -> (Integer) method.invoke(target, i));
        Cases.each("Constructor.newInstance", i -> constructor.newInstance().field);
        Cases.each("Field.getInt", i -> field.getInt(target));
        Cases.each("proxy", i -> proxy.getAsInt());
        Cases.loop("Array.get", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (Integer) Array.get(ints, i & 3);
            }
            return sum;
        });
        Cases.loop("Array.getLength", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += Array.getLength(ints);
            }
            return sum;
        });
        Cases.each("forName", i -> Class.forName("java.util.ArrayList") == type ? 1 : 0);
        Cases.each("getMethod", i -> type.getMethod("get", int.class).getParameterCount());
        Cases.each("getDeclaredMethods", i -> type.getDeclaredMethods().length);
        Cases.loop("getModifiers", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += type.getModifiers();
            }
            return sum;
        });
        Cases.loop("getSuperclass", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += type.getSuperclass() == Object.class ? 0 : 1;
            }
            return sum;
        });
        Cases.each("getEnclosingClass", i -> Thread.State.class.getEnclosingClass() == Thread.class ? 1 : 0);
        Cases.loop("isInstance", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += type.isInstance(target) || Iterable.class.isAssignableFrom(type) ? 1 : 0;
            }
            return sum;
        });
        Cases.each("doPrivileged", i -> AccessController.doPrivileged((PrivilegedAction<Integer>) () -> 7));
        Cases.each("getContext", i -> AccessController.getContext().getDomainCombiner() == null ? 1 : 0);
    }
}

import java.lang.reflect.Array;
import java.util.Arrays;

/** Copying, filling and comparing arrays, at each width and size. */
public class Copies {
    static final Class<?>[] ELEMENTS = {byte.class, char.class, int.class, long.class, Object.class};
    static final int[] LENGTHS = {4, 100, 100_000};

    static void copy(String name, Object source, Object target, int length) throws Throwable {
        Cases.loop("arraycopy, " + length + " " + name, count -> {
            for (int i = 0; i < count; i++) {
                System.arraycopy(source, 0, target, 1, length);
            }
            return Array.get(target, length).hashCode();
        });
    }

    static Object filled(Class<?> element, int length) {
        Object array = Array.newInstance(element, length + 1);
        Object value = element == char.class ? (Object) 'x' : (Object) (byte) 7;
        for (int i = 0; i <= length; i++) {
            Array.set(array, i, value);
        }
        return array;
    }

    public static void main(String[] args) throws Throwable {
        for (int length : LENGTHS) {
            for (Class<?> element : ELEMENTS) {
                copy(element.getSimpleName(), filled(element, length), Array.newInstance(element, length + 1), length);
            }
            Object ints = filled(int.class, length);
            copy("int, overlapping", ints, ints, length);
            copy("Object, checked", filled(Object.class, length), new Number[length + 1], length);
            Object[] old = new Object[length + 1];
            System.gc();
            copy("Object, into old", filled(Object.class, length), old, length);

            int[] first = new int[length];
            int[] second = new int[length];
            Cases.each("clone, " + length + " int", i -> first.clone().length);
            Cases.each("equals, " + length + " int", i -> Arrays.equals(first, second) ? 1 : 0);
            Cases.each("fill, " + length + " int", i -> {
                Arrays.fill(second, i);
                return second[length - 1];
            });
        }
    }
}

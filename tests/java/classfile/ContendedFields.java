// javac: --add-exports java.base/jdk.internal.vm.annotation=ALL-UNNAMED --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// options: -XX:-RestrictContended --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// stress: 20
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Contended;

/** Which fields lie together, and which are a padding's width apart. */
public class ContendedFields {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    static class Groups {
        @Contended("a") Object a1;
        int plain1;
        @Contended Object alone1;
        @Contended("b") byte b1;
        @Contended("a") long a2;
        @Contended("") short alone2;
        Object plain2;
        @Contended("b") Object b2;
        @Contended static Object unaffected;
    }

    static class Heir extends Groups {
        Object inherited;
    }

    @Contended
    static class Whole {
        long whole1;
        Object whole2;
    }

    static class HeirOfWhole extends Whole {
        byte inherited;
    }

    static void showClusters(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> at = type; at != null; at = at.getSuperclass()) {
            fields.addAll(List.of(at.getDeclaredFields()));
        }
        fields.removeIf(field -> java.lang.reflect.Modifier.isStatic(field.getModifiers()));
        fields.sort(Comparator.comparingLong(UNSAFE::objectFieldOffset));
        List<TreeSet<String>> clusters = new ArrayList<>(List.of(new TreeSet<>(List.of("(header)"))));
        long previous = 0;
        for (Field field : fields) {
            if (UNSAFE.objectFieldOffset(field) - previous >= 128) {
                clusters.add(new TreeSet<>());
            }
            clusters.get(clusters.size() - 1).add(field.getName());
            previous = UNSAFE.objectFieldOffset(field);
        }
        System.out.println(type.getName() + " " + clusters.stream().map(Object::toString).sorted().toList());
    }

    public static void main(String[] args) throws Exception {
        showClusters(Heir.class);
        showClusters(HeirOfWhole.class);
        showClusters(Class.forName("java.util.concurrent.atomic.Striped64$Cell"));

        Heir heir = new Heir();
        heir.a1 = new StringBuilder("a1");
        heir.alone1 = new StringBuilder("alone1");
        heir.plain2 = new StringBuilder("plain2");
        heir.b2 = new StringBuilder("b2");
        heir.inherited = new StringBuilder("inherited");
        System.gc();
        System.out.println(List.of(heir.a1, heir.alone1, heir.plain2, heir.b2, heir.inherited));
    }
}

import java.util.function.IntUnaryOperator;

/** Each kind of call in bytecode. */
public class Calls {
    interface Sized {
        int size(int factor);
    }

    static class Shape implements Sized {
        @Override
        public int size(int factor) {
            return factor;
        }
    }

    static final Shape[] SHAPES = {new Shape(), shape(), new Shape() {
        @Override
        public int size(int factor) {
            return factor * 3;
        }
    }, new Shape() {
        @Override
        public int size(int factor) {
            return super.size(factor) + 4;
        }
    }};

    static Shape shape() {
        return new Shape() {
            @Override
            public int size(int factor) {
                return factor + 2;
            }
        };
    }

    static int add(int left, int right) {
        return left + right;
    }

    static long many(int a, long b, double c, Object d, int e, long f, float g, Object h, int depth) {
        return depth == 0 ? a + b + e + f : many(e, f, c, h, a, b, g, d, depth - 1);
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    public static void main(String[] args) throws Throwable {
        Shape shape = shape();
        Sized sized = shape;
        IntUnaryOperator lambda = value -> value + args.length;
        Cases.loop("static", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += add(i, 1);
            }
            return sum;
        });
        Cases.loop("virtual", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += shape.size(i);
            }
            return sum;
        });
        Cases.loop("interface", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += sized.size(i);
            }
            return sum;
        });
        Cases.loop("virtual, megamorphic", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += SHAPES[i & 3].size(i);
            }
            return sum;
        });
        Cases.loop("interface, megamorphic", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += ((Sized[]) SHAPES)[i & 3].size(i);
            }
            return sum;
        });
        Cases.loop("lambda", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += lambda.applyAsInt(i);
            }
            return sum;
        });
        Cases.loop("lambda, made each time", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                int captured = i;
                IntUnaryOperator made = value -> value + captured;
                sum += made.applyAsInt(i);
            }
            return sum;
        });
        Cases.each("nine arguments", i -> many(i, 2, 3, shape, 5, 6, 7, null, 4));
        Cases.each("recursion, wide", i -> fibonacci(12));
        Cases.each("recursion, deep", i -> descend(1000));
    }
}

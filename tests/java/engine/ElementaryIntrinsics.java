// stress: off
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/**
 * The elementary functions give the bits of OpenJDK's StrictMath, above all around the thresholds of their algorithms.
 * An argument multiplies the number of samples.
 */
public class ElementaryIntrinsics {
    static final SplittableRandom RANDOM = new SplittableRandom(8);
    static final double[] SPECIAL = {0, Double.MIN_VALUE, Double.MIN_NORMAL, 0x1p-28, 0x1p-27, 0.5, 1, 2, 3, 10, 700, 710,
        746, 1000, 1e15, 0x1p31, Math.PI, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
    static final double[] THRESHOLDS = {0x1p-28, 0x1p-27, 0.3, 0.34657359, 0.5, 0.6743355, 0.78125, 1, 1.03972077,
        1.22474487, 1.38, 1.41421356, 1.42, 1.5, 1.73205081, 700, 0x1p19 * Math.PI};

    static double near(double value) {
        long reach = 1L << RANDOM.nextInt(40);
        return Double.longBitsToDouble(Double.doubleToLongBits(value) + RANDOM.nextLong(-reach, reach));
    }

    static double sample() {
        double threshold = THRESHOLDS[RANDOM.nextInt(THRESHOLDS.length)];
        double rightAngles = RANDOM.nextInt(1, 2 << RANDOM.nextInt(20)) * (Math.PI / 2);
        double magnitude = switch (RANDOM.nextInt(8)) {
            case 0 -> Double.longBitsToDouble(RANDOM.nextLong() >>> 1);
            case 1 -> near(threshold);
            case 2 -> Math.scalb(near(threshold), RANDOM.nextInt(-8, 8));
            case 3 -> near(rightAngles / RANDOM.nextInt(1, 3));
            case 4 -> rightAngles - near(threshold);
            case 5 -> RANDOM.nextInt(100) / 2.0;
            default -> Math.scalb(RANDOM.nextDouble(), RANDOM.nextInt(-4, 10));
        };
        return RANDOM.nextInt(4) == 0 ? -magnitude : magnitude;
    }

    static long mix(long digest, double result) {
        return Long.rotateLeft(digest, 7) * 31 + Double.doubleToLongBits(result);
    }

    static long digest(int samples, DoubleUnaryOperator function) {
        long digest = 0;
        for (double special : SPECIAL) {
            digest = mix(mix(digest, function.applyAsDouble(special)), function.applyAsDouble(-special));
        }
        for (int i = 0; i < samples; i++) {
            digest = mix(digest, function.applyAsDouble(sample()));
        }
        return digest;
    }

    public static void main(String[] arguments) {
        int samples = 20_000 * (arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1);
        System.out.println("sin " + digest(samples, x -> StrictMath.sin(x)));
        System.out.println("cos " + digest(samples, x -> StrictMath.cos(x)));
        System.out.println("tan " + digest(samples, x -> StrictMath.tan(x)));
        System.out.println("exp " + digest(samples, x -> StrictMath.exp(x)));
        System.out.println("log " + digest(samples, x -> StrictMath.log(x)));
        System.out.println("log10 " + digest(samples, x -> StrictMath.log10(x)));
        System.out.println("pow " + digest(samples, x -> StrictMath.pow(x, sample())));
        for (double y : SPECIAL) {
            System.out.println("pow " + y + " " + digest(samples / 100, x -> StrictMath.pow(x, y)) + " "
                    + digest(samples / 100, x -> StrictMath.pow(x, -y)));
        }
        // On JDK 17 most of these are C code, which depends on the mode that the VM gives the CPU. tanh is left out: on
        // armel it meets the faulty subtraction of the libgcc inside the JDK.
        List<DoubleUnaryOperator> others = List.of(StrictMath::asin, StrictMath::acos, StrictMath::atan, StrictMath::sinh,
                StrictMath::cosh, StrictMath::cbrt, StrictMath::expm1, StrictMath::log1p, x -> StrictMath.atan2(x, sample()),
                x -> StrictMath.IEEEremainder(x, sample()));
        System.out.println("others " + others.stream().map(function -> digest(samples / 10, function)).toList());
    }
}

/** The functions of Math, which may differ in the last place between JVMs, so their results are rounded. */
public class Mathematics {
    public static void main(String[] args) throws Throwable {
        Cases.loop("sin", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.sin(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("cos", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.cos(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("tan", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.tan(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("log", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.log(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("log10", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.log10(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("exp", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.exp(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("pow", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.pow(0.5 + (i & 1023) * 0.01, 1.7));
            }
            return sum;
        });
        Cases.loop("atan2", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.atan2(0.5 + (i & 1023) * 0.01, 3));
            }
            return sum;
        });
        Cases.loop("sqrt", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.sqrt(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("floor", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.floor(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("abs", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.abs(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
        Cases.loop("fma", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * Math.fma(0.5 + (i & 1023) * 0.01, 3, 1));
            }
            return sum;
        });
        Cases.loop("StrictMath.sin", count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += (long) (1000 * StrictMath.sin(0.5 + (i & 1023) * 0.01));
            }
            return sum;
        });
    }
}

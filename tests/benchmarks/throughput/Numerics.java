// jars: commons-math3
import java.util.SplittableRandom;
import org.apache.commons.math3.analysis.integration.SimpsonIntegrator;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Commons Math: a decomposition, a Fourier transform, sampling and an integral. */
public class Numerics {
    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(3);
        GammaDistribution gamma = new GammaDistribution(new MersenneTwister(3), 2.5, 1);
        for (int round = 0; round < 4 * Integer.parseInt(args[0]); round++) {
            double[][] rows = new double[70][];
            java.util.Arrays.setAll(rows, i -> random.doubles(rows.length).toArray());
            double norm = new SingularValueDecomposition(MatrixUtils.createRealMatrix(rows)).getNorm();

            double[] samples = gamma.sample(1 << 14);
            double level = new FastFourierTransformer(DftNormalization.UNITARY)
                    .transform(samples, TransformType.FORWARD)[1].abs();
            double median = new DescriptiveStatistics(samples).getPercentile(50);
            double area = new SimpsonIntegrator(1e-12, 1e-12, 14, 30)
                    .integrate(1 << 20, x -> Math.exp(-x) * Math.pow(Math.sin(x), 2), 0, median);
            System.out.printf("%.6f %.6f %.6f%n", norm, level, area);
        }
    }
}

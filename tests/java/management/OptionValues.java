// options: -XX:+UseStringDeduplication -XX:MaxGCPauseMillis=5 -XX:MaxGCPauseMillis=1k -XX:HeapDumpPath=here -XX:InitialRAMPercentage=1.5
// stress: 2000
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Options that tune only HotSpot read back as they were given. */
public class OptionValues {
    public static void main(String[] args) {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : new String[] {"UseStringDeduplication", "MaxGCPauseMillis", "HeapDumpPath",
                "InitialRAMPercentage", "HeapDumpBeforeFullGC", "ContendedPaddingWidth", "UseString", "UseG1GC UseZGC"}) {
            Outcome.show(name, () -> bean.getVMOption(name).getValue() + " " + bean.getVMOption(name).getOrigin());
        }
    }
}

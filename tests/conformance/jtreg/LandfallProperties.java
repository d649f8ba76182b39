import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Answers the {@code @requires} questions of OpenJDK's tests. jtreg runs it on the VM under test. */
public class LandfallProperties implements Callable<Map<String, String>> {
    /** HotSpot's collectors, compilers and services. */
    private static final List<String> ABSENT = List.of(
            "container.support", "docker.support", "jdk.containerized", "systemd.support",
            "java.enablePreview", "jdk.hasLibgraal", "jdk.static", "jlink.runtime.linkable", "vm.asan", "vm.ubsan",
            "vm.cds", "vm.cds.custom.loaders", "vm.cds.write.archived.java.heap",
            "vm.cds.default.archive.available", "vm.cds.nocoops.archive.available",
            "vm.cds.supports.aot.class.linking", "vm.cds.supports.aot.code.caching",
            "vm.compiler1.enabled", "vm.compiler2.enabled", "vm.graal.enabled", "vm.jvmci", "vm.jvmci.enabled",
            "vm.debug", "vm.emulatedClient", "vm.musl", "vm.rtm.compiler", "vm.rtm.cpu",
            "vm.flightRecorder", "vm.hasDTrace", "vm.hasJFR", "vm.hasSA", "vm.jvmti",
            "vm.gc.Epsilon", "vm.gc.G1", "vm.gc.Parallel", "vm.gc.Serial", "vm.gc.Shenandoah", "vm.gc.Z",
            "vm.gc.ZGenerational", "vm.gc.ZSinglegen", "vm.libgraal.jit");

    @Override
    public Map<String, String> call() throws ReflectiveOperationException {
        if (!System.getProperty("java.vm.name").contains("Landfall")) {
            throw new IllegalStateException("jtreg is about to test " + System.getProperty("java.vm.name"));
        }
        Map<String, String> answers = new HashMap<>();
        ABSENT.forEach(name -> answers.put(name, "false"));
        answers.put("jdk.foreign.linker", foreignLinker());
        answers.put("jlink.packagedModules", "" + Files.isDirectory(Path.of(System.getProperty("java.home"), "jmods")));
        answers.put("release.implementor", System.getProperty("java.vendor"));
        answers.put("vm.bits", System.getProperty("sun.arch.data.model"));
        answers.put("vm.compMode", compilationMode(System.getProperty("java.vm.info")));
        answers.put("vm.continuations", "true");
        answers.put("vm.cpu.features", "");
        answers.put("vm.flagless", "true");
        // Like Zero, it has neither C1 nor C2 and shares no classes; tests that ask about the flavor ask for those.
        answers.put("vm.flavor", "zero");
        answers.put("vm.opt.final.ClassUnloading", "true");
        answers.put("vm.pageSize", Integer.toString(pageSize()));
        answers.put("vm.simpleArch", simpleArch(System.getProperty("os.arch")));
        return answers;
    }

    private static String foreignLinker() throws ReflectiveOperationException {
        Class<?> abi = Class.forName(Object.class.getModule(), "jdk.internal.foreign.CABI");
        return abi == null ? "UNSUPPORTED" : abi.getMethod("current").invoke(null).toString();
    }

    private static String compilationMode(String info) {
        return info.startsWith("interpreted") ? "Xint" : info.startsWith("compiled") ? "Xcomp" : "Xmixed";
    }

    private static int pageSize() throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return (Integer) unsafe.getMethod("pageSize").invoke(instance.get(null));
    }

    private static String simpleArch(String arch) {
        return switch (arch) {
            case "amd64", "x86_64" -> "x64";
            case "i386" -> "x86";
            default -> arch;
        };
    }
}

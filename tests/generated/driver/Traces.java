package driver;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where two verbose runs of a program part. */
final class Traces {
    private static final Pattern NOTE = Pattern.compile("trace line ([1-9]\\d*):.*");

    private Traces() {}

    static boolean isTrace(String line) {
        return line.startsWith("trace ");
    }

    static void printFirstDifference(List<String> firstOutput, List<String> secondOutput, List<String> source) {
        List<String> first = firstOutput.stream().filter(Traces::isTrace).toList();
        List<String> second = secondOutput.stream().filter(Traces::isTrace).toList();
        String step = "trace step start";
        int same = 0;
        for (; same < Math.min(first.size(), second.size()) && first.get(same).equals(second.get(same)); same++) {
            step = first.get(same).startsWith("trace step") ? first.get(same) : step;
        }
        System.out.println("  the traces part after " + same + " lines, in " + step.substring("trace ".length()) + ":");
        for (List<String> trace : List.of(first, second)) {
            String line = same < trace.size() ? trace.get(same) : "the trace ends";
            Matcher note = NOTE.matcher(line);
            String code = note.matches() ? "   " + source.get(Integer.parseInt(note.group(1)) - 1).strip() : "";
            System.out.println("    " + line + code);
        }
    }
}

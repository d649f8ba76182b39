import java.util.SplittableRandom;

/** Invented words, a few of them common and most of them rare, the same in every run. */
final class Prose {
    private static final String[] SYLLABLES = "ha bor an chor tid ing sea ward mast ed pi lot reef s lee ly".split(" ");

    private final SplittableRandom random = new SplittableRandom(5);

    int number(int bound) {
        return random.nextInt(bound);
    }

    String word() {
        StringBuilder word = new StringBuilder();
        for (int rank = 16 + number(1 + number(1 + number(4000))); rank > 0; rank /= SYLLABLES.length) {
            word.append(SYLLABLES[rank % SYLLABLES.length]);
        }
        return word.toString();
    }

    String words(int count) {
        StringBuilder text = new StringBuilder(word());
        for (int i = 1; i < count; i++) {
            text.append(number(9) == 0 ? ", " : " ").append(word());
        }
        return text.toString();
    }
}

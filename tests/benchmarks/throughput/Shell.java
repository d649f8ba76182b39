// jars: bsh
import bsh.Interpreter;

/** BeanShell, which walks syntax trees and calls the library by reflection, counts words and finds primes. */
public class Shell {
    static final String PROGRAM = """
            counter() {
              counts = new TreeMap();
              add(word) { seen = counts.get(word); counts.put(word, seen == null ? 1 : seen + 1); }
              return this;
            }
            isPrime(n) {
              for (d = 2; d * d <= n; d++) if (n % d == 0) return false;
              return true;
            }
            words = counter();
            for (word : text.split("[, ]+")) words.add(word.substring(0, 2).toUpperCase());
            primes = 0;
            for (n = 2; n < limit; n++) if (isPrime(n)) primes++;
            return words.counts + " " + primes;
            """;

    public static void main(String[] args) throws Exception {
        Prose prose = new Prose();
        for (int round = 0; round < 2 * Integer.parseInt(args[0]); round++) {
            Interpreter interpreter = new Interpreter();
            interpreter.set("text", prose.words(3000));
            interpreter.set("limit", 2000);
            System.out.println(interpreter.eval(PROGRAM));
        }
    }
}

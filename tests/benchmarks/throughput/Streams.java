import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.reducing;
import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reports on orders, with streams, collectors, records, dates and decimals. */
public class Streams {
    record Item(String product, int quantity, BigDecimal price) {}

    record Order(String customer, LocalDate day, List<Item> items) {
        BigDecimal total() {
            return items.stream().map(item -> item.price.multiply(BigDecimal.valueOf(item.quantity)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        }
    }

    static final Prose PROSE = new Prose();

    static Order order() {
        Stream<Item> items = Stream.generate(
                () -> new Item(PROSE.word(), 1 + PROSE.number(5), BigDecimal.valueOf(PROSE.number(50) * 199, 2)));
        return new Order(PROSE.word(), LocalDate.ofYearDay(2020, 1 + PROSE.number(366)),
                items.limit(1 + PROSE.number(6)).toList());
    }

    public static void main(String[] args) {
        for (int round = 0; round < 3 * Integer.parseInt(args[0]); round++) {
            List<Order> orders = Stream.generate(Streams::order).limit(5000).toList();
            Map<YearMonth, BigDecimal> months = orders.stream().collect(groupingBy(order -> YearMonth.from(order.day),
                    TreeMap::new, reducing(BigDecimal.ZERO, Order::total, BigDecimal::add)));
            System.out.println(months);
            System.out.println(orders.stream().flatMap(order -> order.items.stream()).distinct()
                    .collect(groupingBy(Item::product, counting())).entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                    .limit(3).map(Object::toString).collect(joining(", ")));
            System.out.println(orders.stream().sorted(Comparator.comparing(Order::day).thenComparing(Order::customer))
                    .collect(groupingBy(Order::customer, mapping(order -> order.day.getDayOfWeek(), toSet())))
                    .values().stream().mapToInt(days -> days.size()).summaryStatistics());
        }
    }
}

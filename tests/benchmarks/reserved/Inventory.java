// jars: hsqldb
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** HSQLDB: inserts into indexed tables, updates, and joins with grouping. */
public class Inventory {
    public static void main(String[] args) throws SQLException {
        Prose prose = new Prose();
        try (Connection store = DriverManager.getConnection("jdbc:hsqldb:mem:store");
                Statement sql = store.createStatement()) {
            sql.execute("create table shelf(id int primary key, aisle int)");
            sql.execute("insert into shelf select n, mod(n, 7) from unnest(sequence_array(0, 99, 1)) as numbers(n)");
            sql.execute("create table item(id int identity, name varchar(40), shelf int references shelf, "
                    + "price decimal(9, 2))");
            sql.execute("create index by_name on item(name)");
            PreparedStatement insert = store.prepareStatement("insert into item(name, shelf, price) values (?, ?, ?)");
            PreparedStatement raise = store.prepareStatement("update item set price = price * 1.01 where name = ?");
            for (int round = 0; round < 3 * Integer.parseInt(args[0]); round++) {
                for (int i = 0; i < 3000; i++) {
                    insert.setString(1, prose.word());
                    insert.setInt(2, prose.number(100));
                    insert.setInt(3, prose.number(1000));
                    insert.executeUpdate();
                }
                for (int i = 0; i < 100; i++) {
                    raise.setString(1, prose.word());
                    raise.executeUpdate();
                }
                ResultSet best = sql.executeQuery("select aisle, sum(price), count(distinct name) from item "
                        + "join shelf on item.shelf = shelf.id where name like '%or%' group by aisle order by 2 desc");
                best.next();
                System.out.println(best.getInt(1) + " " + best.getString(2) + " " + best.getInt(3));
                sql.execute("delete from item where price < 900");
            }
        }
    }
}

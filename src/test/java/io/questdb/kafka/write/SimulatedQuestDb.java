package io.questdb.kafka.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.row.Server;
import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import io.questdb.kafka.table.Catalog;
import io.questdb.kafka.table.UnavailableException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * A server that gives every kind of answer at random, in orders that no real one can be made to.
 */
final class SimulatedQuestDb implements Catalog {
  private static final Server SERVER = new Server(1, 127, true);
  private static final Pattern ID = Pattern.compile("[ ,]id=(\\d+)i");

  /** The ids of the rows that a table has really taken, in the order that they first came. */
  final Set<Integer> stored = new LinkedHashSet<>();

  private final Map<String, Table> tables = new HashMap<>();
  private final IntPredicate oneIn;
  private long ids;

  /** The predicate says whether a fault strikes whose odds are one in the given number. */
  SimulatedQuestDb(IntPredicate oneIn) {
    this.oneIn = oneIn;
  }

  @Override
  public List<Table> read(List<String> names) {
    misbehave();
    return names.stream().map(this::table).toList();
  }

  @Override
  public boolean stillExist(Collection<Table> known) {
    misbehave();
    return known.stream().allMatch(table -> table(table.name()).id() == table.id());
  }

  @Override
  public Table apply(TableChange change) {
    Table old = change.table();
    Map<String, Column> columns = new HashMap<>(old.columns());
    change.columns().forEach(column -> columns.put(column.key(), column));
    Set<String> keys = change.dedupKeys().stream().map(Column::key).collect(Collectors.toSet());
    long id = old.kind() == Table.Kind.ABSENT ? ++ids : old.id();
    tables.put(
        old.name(), new Table(old.name(), Table.Kind.WAL, id, columns, "timestamp", keys, SERVER));
    return read(List.of(old.name())).get(0);
  }

  @Override
  public void awaitAlterations(Collection<Table> known) {
    misbehave();
  }

  @Override
  public void failOver() {}

  Transport connect() {
    return new Connection();
  }

  private Table table(String name) {
    return tables.getOrDefault(name, Table.absent(name, SERVER));
  }

  private void misbehave() {
    if (oneIn.test(60)) {
      tables.clear();
    }
    if (oneIn.test(20)) {
      throw new UnavailableException("down");
    }
  }

  private final class Connection implements Transport {
    /** Like QuestDB, a connection goes on writing to the table that it first found by a name. */
    private final Map<String, Long> opened = new HashMap<>();

    @Override
    public Reply send(Request request) {
      misbehave();
      List<String> lines = new ArrayList<>();
      for (Entry entry : request.sent) {
        new String(entry.page, entry.start, entry.length, UTF_8).lines().forEach(lines::add);
      }
      if (oneIn.test(150)) {
        return new Reply.Fatal(new ConnectException("credentials"));
      } else if (oneIn.test(30)) {
        return new Reply.RowBlamed(lines.size(), "unknown words");
      } else if (lines.size() > 1 && oneIn.test(15)) {
        return new Reply.TooLarge("proxy");
      }
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).contains("poison")) {
          return new Reply.RowRefused(i + 1, "poison");
        }
      }
      lines.forEach(this::store);
      return oneIn.test(15) ? new Reply.Unavailable("the answer was lost") : new Reply.Accepted();
    }

    private void store(String line) {
      Table table = table(line.split("[ ,]", 2)[0]);
      Matcher id = ID.matcher(line);
      if (opened.computeIfAbsent(table.name(), name -> table.id()) == table.id()
          && table.kind() == Table.Kind.WAL
          && id.find()) {
        stored.add(Integer.parseInt(id.group(1)));
      }
    }

    @Override
    public void disconnect() {
      opened.clear();
    }
  }
}

package io.questdb.kafka.mapping.row;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.mapping.convert.TimeObjects;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.plan.ColumnBinding;
import io.questdb.kafka.mapping.plan.ColumnInference;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.mapping.plan.FirstRow;
import io.questdb.kafka.mapping.plan.TableBindings;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.value.DebeziumPlaceholder;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/** Fits a message's fields to a table's columns. If that fails, the caller drops the row. */
public final class RowMapper {
  private final boolean includeKey;
  private final ColumnInference inference;
  private final DirectMapper direct;
  private final List<String> attributePrefixes;
  private long rows;
  private int rescuedFields;
  private int expiredRows;
  private FirstRow firstRow = FirstRow.ASSUMED;

  /**
   * The members of the attribute objects are rescued without any option. A batch mixes the
   * attributes of many producers, which agree on neither types nor spellings.
   */
  public RowMapper(SinkConfig config, ParseLimits limits, List<String> attributeObjects) {
    attributePrefixes = attributeObjects.stream().map(name -> name + ".").toList();
    direct = new DirectMapper(limits);
    includeKey = config.fields().includeKey();
    inference = new ColumnInference(config);
  }

  /** How many fields have gone to a rescue column since the last call. */
  public int takeRescuedFields() {
    int count = rescuedFields;
    rescuedFields = 0;
    return count;
  }

  /** How many rows since the last call are older than their table's TTL. */
  public int takeExpiredRows() {
    int count = expiredRows;
    expiredRows = 0;
    return count;
  }

  /** Of the last row that was written for a table that is yet to be created. */
  public FirstRow firstRow() {
    return firstRow;
  }

  /** Writes the row, and returns its time in micros, as far as it is known. */
  public long write(TableBindings bindings, FieldTree fields, RowSource source) {
    Message message = source.message();
    Row row = new Row(bindings, source, fields);
    bindings.writer.beginRow();
    bindings.rules.times.startRecord(message.record().timestamp());
    if (includeKey || message.isTombstone()) {
      row.addRoot(message.key(), fields.key, fields.primitiveKey);
    }
    if (message.isUnread()) {
      direct.read((byte[]) message.record().value(), fields.value, bindings.rules.coercer, row);
    } else if (message.value() != source.split()) {
      row.addRoot(message.value(), fields.value, fields.primitiveValue);
    }
    if (source.element() != null) {
      row.addMembers(source.element(), fields.element);
    }
    if (!bindings.rules.config.headers().isEmpty()) {
      row.addHeaders();
    }
    return row.finish();
  }

  private final class Row implements DirectMapper.OpenRow {
    private final long number = ++rows;
    private final TableBindings bindings;
    private final RowSource source;
    private final FieldTree fields;
    private final RowTime time;
    private boolean hasCells;
    private @Nullable ColumnBinding lastFilled;
    private Value.@Nullable Members rescued;
    private @Nullable SortedSet<String> unchanged;

    /** By column, the nulls to mark unless another field gives that column a value. */
    private @Nullable Map<String, Field> nulls;

    Row(TableBindings bindings, RowSource source, FieldTree fields) {
      this.fields = fields;
      this.bindings = bindings;
      this.source = source;
      this.time = new RowTime(bindings);
    }

    void addRoot(Value value, Field object, Field primitive) {
      if (value.kind == Value.Kind.OBJECT) {
        addMembers(value, object);
      } else {
        add(null, primitive, value);
      }
    }

    void addMembers(Value object, Field parent) {
      for (Value member = object.first(); member != null; member = member.next) {
        if (!addAsInLastRow(parent, member) && member != source.split()) {
          add(parent, parent.child(member.name), member);
        }
      }
    }

    /** Those that an option names. A field of the message with the same name comes first. */
    void addHeaders() {
      Set<String> added = new HashSet<>();
      for (Header header : source.message().record().headers()) {
        String name = Names.key(MetadataColumn.HEADER.column + header.key());
        String column = Names.column(name);
        if (bindings.rules.config.headers().matches(List.of(name, column)) && added.add(column)) {
          Value own = source.findInMessage(fields, column);
          if (own == null || own.isNull()) {
            add(null, fields.header(header.key()), source.message().header(header.key()));
          }
        }
      }
    }

    /** The short cut for a field that comes where it came before, with its column's own type. */
    private boolean addAsInLastRow(Field parent, Value member) {
      ColumnBinding expected = lastFilled == null ? bindings.firstFilled : lastFilled.successor;
      if (expected == null || !expected.hasPlainSource(parent.identity, member.name)) {
        return false;
      } else if (member.kind != Value.Kind.NULL) {
        if (expected.filledIn == number
            || !bindings.rules.coercer.writeAsItIs(expected.cell, expected.type, member)) {
          return false;
        }
        filled(expected);
      } else if (!expected.type.hasNull()) {
        return false;
      }
      lastFilled = expected;
      return true;
    }

    @Override
    public @Nullable ColumnBinding plainColumn(Field parent, Field field) {
      ColumnBinding column = bindings.binding(field);
      return column != null
              && column.filledIn != number
              && column.hasPlainSource(parent.identity, field.name)
          ? column
          : null;
    }

    @Override
    public void filled(ColumnBinding column) {
      column.filledIn = number;
      hasCells = true;
    }

    @Override
    public boolean flattens(Field field) {
      return isFlattened(
          field, null, field.excluded ? null : bindings.binding(field), time.partOf(field));
    }

    private void noteOrder(ColumnBinding binding) {
      if (lastFilled == null) {
        bindings.firstFilled = binding;
      } else {
        lastFilled.successor = binding;
      }
      lastFilled = binding;
    }

    @Override
    public void add(@Nullable Field parent, Field field, Value value) {
      if (value.isNull()) {
        if (parent != null) {
          markNull(field, value);
        }
        return;
      } else if (DebeziumPlaceholder.is(value)) {
        noteUnchanged(field);
        return;
      }
      ColumnBinding binding = field.excluded ? null : bindings.binding(field);
      int timePart = time.partOf(field);
      if (value.kind == Value.Kind.OBJECT && isFlattened(field, value, binding, timePart)) {
        addMembers(value, field);
        return;
      }
      if (timePart < 0 && value.kind == Value.Kind.OBJECT) {
        findTime(field, value);
      } else if (timePart >= 0) {
        setTime(timePart, field, value);
      }
      if (binding == null
          && !field.excluded
          && (timePart < 0 || bindings.requiredKeys.contains(field.columnKey))) {
        if (field.columnKey.equals(bindings.timeKey) && !value.isEmpty()) {
          throw RowRejections.namedLikeTime(field, value);
        }
        binding = inference.draft(bindings, field, value);
      }
      if (binding != null
          && (!bindings.rules.coercer.isNullIn(binding.type, value)
              || isAttributeWord(binding, field, value))) {
        place(binding, field, value);
        if (binding.equals(field.binding) && binding.metadata == null) {
          binding.notePlainSource(
              timePart < 0 && parent != null ? parent.identity : null, field.name);
          noteOrder(binding);
        }
      } else if (binding != null) {
        markNull(field, value);
      }
    }

    /** Without this, a null in a type that has none would read as false or 0. */
    private void markNull(Field field, Value value) {
      ColumnBinding binding = bindings.binding(field);
      ColumnType type = binding != null ? binding.type : value.schemaType;
      if (field.excluded || type == null || type.hasNull()) {
        return;
      }
      if (binding != null) {
        binding.markedIn = number;
      } else if (!bindings.rules.addsColumnFor(field)
          || bindings.rules.role(field).listedType() != null) {
        return;
      }
      nulls = nulls != null ? nulls : new LinkedHashMap<>();
      nulls.putIfAbsent(field.columnKey, field);
    }

    private void addNullMarker(Field field) {
      ColumnBinding binding = bindings.binding(field);
      if (binding == null || binding.filledIn != number) {
        addDerived(field.nullMarker(), Value.ofBoolean(true));
      }
    }

    private void noteUnchanged(Field field) {
      ColumnBinding binding = bindings.binding(field);
      if (!field.excluded && (binding != null || bindings.rules.addsColumnFor(field))) {
        unchanged = unchanged != null ? unchanged : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        unchanged.add(binding != null ? binding.column.name() : field.column);
        markNull(field, Value.ofNull());
      }
    }

    /**
     * For a value that the connector makes, such as a null marker. It gets a column as a field
     * would.
     */
    private void addDerived(Field field, Value value) {
      if (field.excluded) {
        return;
      }
      ColumnBinding binding = bindings.binding(field);
      binding = binding != null ? binding : inference.draft(bindings, field, value);
      if (binding != null) {
        place(binding, field, value);
      }
    }

    private void setTime(int part, Field field, Value value) {
      if (!time.set(part, field, value)) {
        throw RowRejections.twoTimes(field, fields);
      }
    }

    /** For an object that is stored whole, as text. */
    private void findTime(Field parent, Value object) {
      for (Value member = object.first(); member != null; member = member.next) {
        Field field = parent.child(member.name);
        int part = time.partOf(field);
        if (part >= 0 && (member.kind != Value.Kind.OBJECT || TimeObjects.isTime(member))) {
          setTime(part, field, member);
        } else if (member.kind == Value.Kind.OBJECT) {
          findTime(field, member);
        }
      }
    }

    /** An object stays whole in a text column, and where a time is wanted and it is one. */
    private boolean isFlattened(
        Field field, @Nullable Value object, @Nullable ColumnBinding binding, int timePart) {
      if (binding != null && binding.type.isText()) {
        return false;
      }
      ColumnType type = binding != null ? binding.type : bindings.rules.role(field).listedType();
      boolean wantsTime = timePart >= 0 || (type != null && type.asAutoCreated().isTimestamp());
      return !wantsTime || (object != null && !TimeObjects.isTime(object));
    }

    private void place(ColumnBinding binding, Field field, Value value) {
      if (binding.metadata != null && binding.isDedupKey) {
        Value fromKafka = source.metadata(binding.metadata, binding.column.name());
        boolean sameEpoch =
            value.kind == Value.Kind.WHOLE
                && fromKafka.kind == Value.Kind.TIME
                && value.number == fromKafka.number;
        if (!sameEpoch && !ValueText.of(value).equals(ValueText.of(fromKafka))) {
          throw RowRejections.differsFromKafka(field, value, fromKafka);
        }
        return;
      }
      if (binding.filledIn == number) {
        if (!isRescuableAttribute(binding, field)) {
          throw RowRejections.collision(field, binding, fields);
        }
        rescue(field, value);
        return;
      }
      if (!field.spelling().equals(binding.filledBy)) {
        binding.filledBy = field.spelling();
        binding.notePlainSource(null, "");
      }
      try {
        fill(binding, binding.type.isText() ? field.withoutExcluded(value) : value);
      } catch (TypeMismatchException e) {
        if (bindings.rescue == null ? !isRescuableAttribute(binding, field) : isRequired(binding)) {
          throw RowRejections.mismatch(
                  field.having(value),
                  binding,
                  bindings,
                  e,
                  RowRejections.mismatchAdvice(value, binding, bindings))
              .ofField(field.spelling());
        }
        rescue(field, value);
        binding.filledIn = number;
      }
    }

    private boolean isRequired(ColumnBinding binding) {
      return bindings.isKey(binding) || bindings.notNull.contains(binding);
    }

    private boolean isRescuableAttribute(ColumnBinding binding, Field field) {
      return attributePrefixes.stream().anyMatch(field.spelling()::startsWith)
          && !isRequired(binding)
          && (bindings.rescue != null
              || bindings.binding(fields.rescued) != null
              || bindings.rules.addsColumnFor(fields.rescued));
    }

    /** In an attribute, a word such as "unknown" is a value, unless the user lists it as null. */
    private boolean isAttributeWord(ColumnBinding binding, Field field, Value value) {
      return !attributePrefixes.isEmpty()
          && value.kind == Value.Kind.TEXT
          && !value.isEmpty()
          && !bindings.rules.config.nullValues().isExplicit()
          && isRescuableAttribute(binding, field);
    }

    private void rescue(Field field, Value value) {
      rescued = rescued != null ? rescued : new Value.Members();
      rescued.add(field.spelling(), field.withoutExcluded(value).copy());
      rescuedFields++;
    }

    private void addRescued(Value misfits) {
      ColumnBinding column = bindings.rescue;
      if (column == null) {
        addDerived(fields.rescued, Value.ofText(ValueText.json(misfits), null));
        return;
      } else if (column.filledIn == number) {
        throw RowRejections.landsOnRescueColumn(column);
      }
      try {
        fill(column, misfits);
      } catch (TypeMismatchException e) {
        throw RowRejections.mismatch(
            "The rescued fields are " + ValueText.shown(misfits),
            column,
            bindings,
            e,
            "Check the producer.");
      }
    }

    private void fill(ColumnBinding binding, Value value) {
      bindings.rules.coercer.write(binding.cell, binding.type, value, bindings.table.server());
      filled(binding);
    }

    long finish() {
      Instant instant = time.resolve(source, fields);
      if (bindings.table.kind() == Table.Kind.ABSENT) {
        firstRow = new FirstRow(time.isKafkas, instant != null && time.needsNanos(instant));
      }
      if (nulls != null) {
        nulls.values().forEach(this::addNullMarker);
      }
      if (unchanged != null) {
        addDerived(fields.unchanged, Value.ofText(String.join(",", unchanged), null));
      }
      if (rescued != null) {
        addRescued(rescued.as(Value.Kind.OBJECT));
      }
      for (int i = 0; i < bindings.metadata.size(); i++) {
        addMetadata(bindings.metadata.get(i));
      }
      for (int i = 0; i < bindings.requiredKeys.size(); i++) {
        ColumnBinding key = bindings.binding(bindings.requiredKeys.get(i));
        if (key == null || key.filledIn != number) {
          throw RowRejections.missingKey(bindings.requiredKeys.get(i), source, fields);
        }
      }
      requireAnOwnKey();
      if (!source.message().isTombstone()) {
        requireValues();
        warnOfAbsentValues();
      }
      if (!hasCells) {
        throw RowRejections.emptyRow(source.message().value());
      } else if (instant == null) {
        bindings.writer.endRowAtArrival();
        return Long.MIN_VALUE;
      }
      if (bindings.mergesNanos && TimestampConverter.needsNanos(instant)) {
        bindings.mergesNanos = false;
        bindings.rules.warnings.once(RowRejections.nanosWarning(bindings));
      }
      expiredRows += bindings.timeBounds.isExpired(instant) ? 1 : 0;
      long count = bindings.timeUnit.count(instant);
      bindings.writer.endRow(count, bindings.timeUnit);
      return bindings.timeUnit == EpochUnit.NANOS ? count / 1000 : count;
    }

    private void requireAnOwnKey() {
      for (int i = 0; i < bindings.ownKeys.size(); i++) {
        if (bindings.ownKeys.get(i).filledIn == number) {
          return;
        }
      }
      if (!bindings.ownKeys.isEmpty()) {
        throw RowRejections.missingOwnKeys(bindings, source, fields);
      }
    }

    private void requireValues() {
      for (int i = 0; i < bindings.notNull.size(); i++) {
        ColumnBinding column = bindings.notNull.get(i);
        if (column.filledIn != number
            && (unchanged == null || !unchanged.contains(column.column.name()))) {
          throw RowRejections.missingValue(column, source, fields);
        }
      }
    }

    private void warnOfAbsentValues() {
      for (int i = bindings.watched.size() - 1; i >= 0; i--) {
        if (bindings.watched.get(i).filledIn != number
            && bindings.watched.get(i).markedIn != number) {
          bindings.rules.warnings.once(
              RowRejections.absenceWarning(bindings.watched.remove(i), bindings));
        }
      }
    }

    private boolean isExcludedHeader(ColumnBinding binding) {
      return binding.metadata == MetadataColumn.HEADER
          && fields.header(binding.column.key().substring(MetadataColumn.HEADER.column.length()))
              .excluded;
    }

    private void addMetadata(ColumnBinding binding) {
      if (binding.metadata == null || binding.filledIn == number || isExcludedHeader(binding)) {
        return;
      }
      Value value = source.metadata(binding.metadata, binding.column.name());
      try {
        if (!bindings.rules.coercer.isNullIn(binding.type, value)) {
          fill(binding, value);
        }
      } catch (TypeMismatchException e) {
        throw RowRejections.mismatch(
                "Kafka's metadata has the value " + ValueText.shown(value),
                binding,
                bindings,
                e,
                "Rename or drop that column, which Kafka fills.")
            .ofField(binding.column.name());
      }
    }
  }
}

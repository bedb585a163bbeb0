package io.questdb.kafka.mapping.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.math.BigDecimal;

/**
 * Takes rows as exact, typed cells. Each value has been checked, so an implementation only encodes
 * or shows it. Tables and columns are prepared once, and used for many rows.
 */
public interface RowWriter {
  /** A table that is yet to be created comes with its time column and its keys. */
  TableWriter table(Table table, Column timeColumn);

  /** Forgets the rows of the last record, finished or not. */
  void clear();

  /** The bytes that the rows since {@link #clear} take. */
  int size();

  /** Starts and ends the rows of one table. */
  interface TableWriter {
    /** The result may serve the rows of any table of the same server. */
    CellWriter column(Column column);

    void beginRow();

    /** The time is in micros or nanos. */
    void endRow(long time, EpochUnit unit);

    /** Leaves the row's time to the server. */
    void endRowAtArrival();
  }

  /** Writes a cell of the open row, by the one method that suits the column's type. */
  interface CellWriter {
    void symbol(String value);

    default void symbol(byte[] utf8, int length) {
      symbol(new String(utf8, 0, length, UTF_8));
    }

    /** Also for CHAR, UUID, IPv4 and GEOHASH, in their canonical spelling. */
    void string(String value);

    default void string(byte[] utf8, int length) {
      string(new String(utf8, 0, length, UTF_8));
    }

    void longValue(long value);

    void doubleValue(double value);

    void booleanValue(boolean value);

    /** The time is in micros or nanos. */
    void timestamp(long time, EpochUnit unit);

    void decimal(BigDecimal value);

    /** As {@code 0x} and an even number of digits. */
    void long256(String hex);

    /** The elements are in row-major order, with NaN for null. */
    void doubleArray(int[] shape, double[] elements);
  }
}

package io.questdb.kafka.cli.compare;

import io.questdb.kafka.cli.term.CliException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Sorts any number of byte strings in bounded memory. Its files have no names, so none outlives it.
 */
public final class Sorter implements AutoCloseable {
  private static final int OVERHEAD = 32;
  private static final int FAN_IN = 256;
  private static final int BUFFER = 64 << 10;

  private final long maxBytes;
  private final List<Run> runs = new ArrayList<>();
  private List<byte[]> entries = new ArrayList<>();
  private long bytes;

  /** The level is how often its entries have been merged. */
  private record Run(FileChannel file, long count, int level) {}

  private static final class Cursor {
    final Iterator<byte[]> rest;
    byte[] head;

    Cursor(Iterator<byte[]> entries) {
      rest = entries;
      head = entries.next();
    }
  }

  public Sorter(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public void add(byte[] entry) {
    entries.add(entry);
    bytes += entry.length + OVERHEAD;
    if (bytes > maxBytes) {
      spill();
    }
  }

  /** In unsigned order. */
  public void forEach(Consumer<byte[]> visitor) {
    entries.sort(Arrays::compareUnsigned);
    merge(runs, entries, visitor);
  }

  private static void merge(List<Run> runs, List<byte[]> sorted, Consumer<byte[]> visitor) {
    PriorityQueue<Cursor> cursors =
        new PriorityQueue<>((a, b) -> Arrays.compareUnsigned(a.head, b.head));
    Stream.concat(runs.stream().map(Sorter::read), Stream.of(sorted.iterator()))
        .filter(Iterator::hasNext)
        .map(Cursor::new)
        .forEach(cursors::add);
    for (Cursor least = cursors.poll(); least != null; least = cursors.poll()) {
      visitor.accept(least.head);
      if (least.rest.hasNext()) {
        least.head = least.rest.next();
        cursors.add(least);
      }
    }
  }

  /** Many runs of one level become one of the next, so that open files and buffers stay few. */
  private void spill() {
    entries.sort(Arrays::compareUnsigned);
    runs.add(write(List.of(), entries, 0));
    entries = new ArrayList<>();
    bytes = 0;
    for (int level = 0;
        runs.size() >= FAN_IN && runs.get(runs.size() - FAN_IN).level == level;
        level++) {
      List<Run> newest = runs.subList(runs.size() - FAN_IN, runs.size());
      Run merged = write(newest, List.of(), level + 1);
      remove(newest);
      runs.add(merged);
    }
  }

  private static Run write(List<Run> runs, List<byte[]> sorted, int level) {
    try {
      FileChannel file =
          FileChannel.open(
              Files.createTempFile("questdb-verify", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
      merge(runs, sorted, entry -> write(out, entry));
      out.flush();
      return new Run(file, sorted.size() + runs.stream().mapToLong(Run::count).sum(), level);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private static void write(DataOutputStream out, byte[] entry) {
    try {
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(entry.length).array());
      out.write(entry);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private static Iterator<byte[]> read(Run run) {
    try {
      DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Channels.newInputStream(run.file.position(0)), BUFFER));
      return new Iterator<>() {
        private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        private long left = run.count;

        @Override
        public boolean hasNext() {
          return left > 0;
        }

        @Override
        public byte[] next() {
          try {
            left--;
            in.readFully(length.array());
            byte[] entry = new byte[length.getInt(0)];
            in.readFully(entry);
            return entry;
          } catch (IOException e) {
            throw noRoom(e);
          }
        }
      };
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private static CliException noRoom(IOException e) {
    return new CliException(
        "Sorting the rows in "
            + System.getProperty("java.io.tmpdir")
            + " failed ("
            + e
            + "). Narrow --from and --to, or name a larger folder with"
            + " JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
  }

  @Override
  public void close() {
    remove(runs);
  }

  private static void remove(List<Run> runs) {
    try {
      for (Run run : runs) {
        run.file.close();
      }
      runs.clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

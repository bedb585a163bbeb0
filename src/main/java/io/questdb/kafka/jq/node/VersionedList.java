package io.questdb.kafka.jq.node;

import io.questdb.kafka.value.ParseLimits;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list whose next version takes over its array, so that a run of changes costs time in
 * proportion to their number. A version that is read after it was changed rebuilds its own.
 */
final class VersionedList<T> extends AbstractList<T> implements RandomAccess {
  /** A shorter list is simply copied. */
  private static final int SHORT = 16;

  private final JqMeter meter;
  private final int size;
  private @Nullable List<T> items;

  /**
   * Set when a change takes over the array. This version is then the newer one, with the change
   * undone.
   */
  private @Nullable VersionedList<T> newer;

  private int changedAt;
  private @Nullable T replaced;

  /**
   * The weight of the replaced elements that older versions keep on the heap. A copy starts from
   * zero.
   */
  private long history;

  VersionedList(List<T> items, JqMeter meter) {
    this.items = items;
    this.size = items.size();
    this.meter = meter;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public T get(int index) {
    return (items != null ? items : rebuild()).get(index);
  }

  /** Sets an element, or adds one at the end. */
  VersionedList<T> with(int index, T value, long replacedWeight) {
    List<T> next = items != null ? items : rebuild();
    long kept = history + replacedWeight;
    boolean copies = size < SHORT || kept > (long) size * ParseLimits.BYTES_PER_VALUE;
    if (copies) {
      meter.make((long) size * Long.BYTES);
      next = new ArrayList<>(next);
    }
    T old = index < size ? next.set(index, value) : null;
    if (index == size) {
      next.add(value);
    }
    VersionedList<T> version = new VersionedList<>(next, meter);
    if (!copies) {
      version.history = kept;
      items = null;
      newer = version;
      changedAt = index;
      replaced = old;
    }
    return version;
  }

  private List<T> rebuild() {
    Deque<VersionedList<T>> changes = new ArrayDeque<>();
    VersionedList<T> version = this;
    while (version.items == null) {
      meter.step();
      changes.push(version);
      version = Objects.requireNonNull(version.newer);
    }
    meter.scan((long) size * Long.BYTES);
    List<T> own = new ArrayList<>(version.items.subList(0, size));
    for (VersionedList<T> change : changes) {
      if (change.changedAt < size && change.replaced != null) {
        own.set(change.changedAt, change.replaced);
      }
    }
    newer = null;
    history = 0;
    items = own;
    return own;
  }
}

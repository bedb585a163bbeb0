package io.questdb.kafka.mapping.plan;

/** The heap that remembered fields take. Producers choose the names, so it must be bounded. */
public final class FieldCacheSize {
  private static final int BYTES_PER_FIELD = 500;
  private static final int BYTES_PER_CHARACTER = 8;

  private final long limit;
  private long bytes;

  public FieldCacheSize(long limit) {
    this.limit = limit;
  }

  boolean admits(String path) {
    bytes += BYTES_PER_FIELD + (long) BYTES_PER_CHARACTER * path.length();
    return !isFull();
  }

  public boolean isFull() {
    return bytes > limit;
  }

  public long bytes() {
    return Math.min(bytes, limit);
  }
}

package io.questdb.kafka.time;

/** The one clock that a task measures and waits on, so that a simulation can replace it. */
public interface TaskClock {
  TaskClock SYSTEM =
      new TaskClock() {
        @Override
        public long nanoTime() {
          return System.nanoTime();
        }

        @Override
        public long epochMillis() {
          return System.currentTimeMillis();
        }

        @Override
        public void sleep(long millis) throws InterruptedException {
          Thread.sleep(millis);
        }
      };

  long nanoTime();

  long epochMillis();

  void sleep(long millis) throws InterruptedException;
}

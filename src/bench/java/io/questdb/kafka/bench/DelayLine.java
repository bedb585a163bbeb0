package io.questdb.kafka.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A TCP relay on loopback that holds every byte for half a round trip, without limiting the rate.
 */
final class DelayLine implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final long delayNanos;

  /** No bytes mean the end. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Packet(long due, byte[] bytes) {}

  DelayLine(String target, Duration roundTrip) throws IOException {
    delayNanos = roundTrip.toNanos() / 2;
    int port = URI.create("http://" + target).getPort();
    run(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
            relay(near, far);
            relay(far, near);
          }
        });
  }

  String clientString() {
    return "http::addr=127.0.0.1:" + listener.getLocalPort() + ";";
  }

  private void relay(Socket from, Socket to) throws IOException {
    to.setTcpNoDelay(true);
    BlockingQueue<Packet> packets = new LinkedBlockingQueue<>();
    run(
        () -> {
          byte[] buffer = new byte[256 << 10];
          try {
            for (int n; (n = from.getInputStream().read(buffer)) > 0; ) {
              packets.add(new Packet(System.nanoTime() + delayNanos, Arrays.copyOf(buffer, n)));
            }
            return null;
          } finally {
            packets.add(new Packet(0, new byte[0]));
          }
        });
    run(
        () -> {
          try (to) {
            for (Packet packet = packets.take(); packet.bytes.length > 0; packet = packets.take()) {
              TimeUnit.NANOSECONDS.sleep(packet.due - System.nanoTime());
              to.getOutputStream().write(packet.bytes);
            }
            return null;
          }
        });
  }

  /** The work ends when its socket is closed. */
  private void run(Callable<Void> work) {
    Future<Void> unused = threads.submit(work);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}

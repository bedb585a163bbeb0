package io.questdb.kafka.sql;

import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.config.connection.TrustedRoots;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.apache.kafka.connect.errors.ConnectException;

/** Gives SQL the trust that the client string gives the line protocol. */
final class Tls {

  private final boolean verifies;
  private final SSLSocketFactory sockets;

  Tls(ClientString client) {
    verifies = !"unsafe_off".equals(client.get("tls_verify"));
    TrustedRoots roots = client.roots();
    try {
      SSLContext context = roots != null ? roots.context() : SSLContext.getDefault();
      if (!verifies) {
        context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {new TrustAll()}, null);
      }
      sockets = context.getSocketFactory();
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new ConnectException("TLS cannot be set up: " + e.getMessage(), e);
    }
  }

  void apply(HttpsURLConnection connection) {
    connection.setSSLSocketFactory(sockets);
    if (!verifies) {
      connection.setHostnameVerifier((host, session) -> true);
    }
  }

  private static final class TrustAll implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}

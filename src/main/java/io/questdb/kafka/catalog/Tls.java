package io.questdb.kafka.catalog;

import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.text.Text;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.kafka.connect.errors.ConnectException;

/** Gives SQL the trust that the client string gives the line protocol. */
final class Tls {
  private static final String CLASSPATH = "classpath:";

  private final boolean verifies;
  private final SSLSocketFactory sockets;

  Tls(ClientString client) {
    verifies = !"unsafe_off".equals(client.get("tls_verify"));
    String roots = client.get("tls_roots");
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      if (roots != null) {
        context.init(
            null, trusting(roots, Objects.toString(client.get("tls_roots_password"), "")), null);
      } else if (!verifies) {
        context.init(null, new TrustManager[] {new TrustAll()}, null);
      } else {
        context = SSLContext.getDefault();
      }
      sockets = context.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw new ConnectException(
          "tls_roots must be a Java keystore that tls_roots_password opens: "
              + Text.oneLine(client.withoutSecrets(e.toString()), 300));
    }
  }

  void apply(HttpsURLConnection connection) {
    connection.setSSLSocketFactory(sockets);
    if (!verifies) {
      connection.setHostnameVerifier((host, session) -> true);
    }
  }

  private static TrustManager[] trusting(String path, String password)
      throws IOException, GeneralSecurityException {
    try (InputStream in =
        path.startsWith(CLASSPATH)
            ? Tls.class.getResourceAsStream(path.substring(CLASSPATH.length()))
            : new FileInputStream(path)) {
      if (in == null) {
        throw new FileNotFoundException(path);
      }
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(in, password.toCharArray());
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      return trust.getTrustManagers();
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

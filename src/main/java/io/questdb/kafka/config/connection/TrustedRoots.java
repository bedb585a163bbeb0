package io.questdb.kafka.config.connection;

import io.questdb.kafka.text.Text;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The certificates that {@code tls_roots} names: a Java keystore, or a PEM file if there is no
 * password. Each use reads the file again, and throws IllegalArgumentException if it cannot.
 */
public record TrustedRoots(String path, @Nullable String password) {
  private static final String CLASSPATH = "classpath:";

  /** A keystore must have one, though certificates are no secret. */
  private static final String COPY_PASSWORD = "certificates";

  public KeyStore load() {
    try (InputStream in =
        path.startsWith(CLASSPATH)
            ? TrustedRoots.class.getResourceAsStream(path.substring(CLASSPATH.length()))
            : new FileInputStream(path)) {
      if (in == null) {
        throw new FileNotFoundException(path);
      }
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(password == null ? null : in, password == null ? null : password.toCharArray());
      if (password == null) {
        for (Certificate certificate :
            CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          store.setCertificateEntry("root" + store.size(), certificate);
        }
      }
      if (store.size() == 0) {
        throw new CertificateException("it holds no certificate");
      }
      return store;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "the trusted certificates must be a PEM file with no password, or a Java keystore with"
              + " tls_roots_password: "
              + Text.oneLine(e.toString(), 300),
          e);
    }
  }

  /** The same certificates in a temporary keystore, which the caller deletes. */
  public TrustedRoots copyToKeystore() {
    KeyStore store = load();
    try {
      Path file = Files.createTempFile("questdb-roots", ".jks");
      try (OutputStream out = Files.newOutputStream(file)) {
        store.store(out, COPY_PASSWORD.toCharArray());
      }
      return new TrustedRoots(file.toString(), COPY_PASSWORD);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "a PEM file needs a writable java.io.tmpdir. Without one, give a Java keystore and"
              + " tls_roots_password: "
              + e,
          e);
    }
  }

  public SSLContext context() {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(load());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return path;
  }
}

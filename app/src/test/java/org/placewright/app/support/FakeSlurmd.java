package org.placewright.app.support;

import com.sun.security.auth.module.UnixSystem;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Stands in for every slurmd of a test's controller: it runs nothing, and answers that it has done what it was told. */
final class FakeSlurmd implements AutoCloseable {
    private static final Set<Integer> KILL_REQUESTS = Set.of(6009, 6011, 6016);
    private static final int RETURN_CODE = 8001;
    private static final int JOB_ALREADY_ENDED = 4002;
    private static final int NO_AUTHENTICATION = 100;

    private final ServerSocket listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());

    FakeSlurmd() throws IOException {
        Thread thread = new Thread(this::serve, "slurmd stand-in");
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return listener.getLocalPort();
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket controller = listener.accept()) {
                DataInputStream in = new DataInputStream(controller.getInputStream());
                controller.getOutputStream().write(answer(ByteBuffer.wrap(in.readNBytes(in.readInt()))));
            } catch (IOException hungUp) {
                // The controller asks again if it needs to.
            }
        }
    }

    /** In the layout of Slurm 22.05: a length, a header, a credential, and the return code. */
    private static byte[] answer(ByteBuffer request) {
        UnixSystem self = new UnixSystem();
        byte[] host = "localhost\0".getBytes(StandardCharsets.US_ASCII);
        ByteBuffer out = ByteBuffer.allocate(42 + host.length);
        out.putInt(out.capacity() - 4);
        out.putShort(request.getShort(0))
                .putInt(0)
                .putShort((short) RETURN_CODE)
                .putInt(4)
                .putInt(0)
                .putShort((short) 0);
        out.putInt(NO_AUTHENTICATION)
                .putInt((int) self.getUid())
                .putInt((int) self.getGid())
                .putInt(host.length)
                .put(host);
        return out.putInt(KILL_REQUESTS.contains((int) request.getShort(6)) ? JOB_ALREADY_ENDED : 0)
                .array();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}

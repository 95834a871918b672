package org.placewright.model.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshHostsTest {
    @TempDir
    Path home;

    @Test
    void itListsTheNamedHostsOfAConfigurationAndOfWhatThatIncludes() throws IOException {
        Files.createDirectories(home.resolve(".ssh/sites"));
        Files.writeString(home.resolve(".ssh/config"), """
                Host login1 "login2" *.example.org !secret -oProxyCommand=x # old
                    HostName 10.0.0.1
                Include sites/*.conf missing
                host=gateway\r
                """);
        Files.writeString(home.resolve(".ssh/sites/lab.conf"), "Include ~/.ssh/config\nHost lab login1\n");

        assertThat(SshHosts.of(home, Optional.empty())).containsExactly("login1", "login2", "lab", "gateway");
    }

    @Test
    void withoutAConfigurationThereAreNone() {
        assertThat(SshHosts.of(home, Optional.empty())).isEmpty();
        assertThat(SshHosts.of(home, Optional.of(home))).isEmpty();
    }
}

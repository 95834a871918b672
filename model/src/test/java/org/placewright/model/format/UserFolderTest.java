package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.format.io.UserFolder;

class UserFolderTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, SETTINGS, OTHER, /x, /home/ann/.config/placewright",
        "Linux, LOGS, XDG_STATE_HOME, /scratch/state, /scratch/state/placewright",
        "Linux, CACHE, XDG_CACHE_HOME, relative, /home/ann/.cache/placewright",
        "Mac OS X, WORKSPACES, OTHER, /x, /home/ann/Library/Application Support/placewright",
        "Windows 11, SETTINGS, APPDATA, /roaming, /roaming/placewright"
    })
    void eachPlatformHasItsOwnPlace(String system, UserFolder folder, String variable, String value, Path expected) {
        assertThat(folder.path(system, Map.of("HOME", "/home/ann", variable, value)))
                .isEqualTo(expected);
    }
}

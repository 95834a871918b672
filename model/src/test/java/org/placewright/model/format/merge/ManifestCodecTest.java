package org.placewright.model.format.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.settings.Settings;

class ManifestCodecTest {
    @Test
    void settingsAreReadInTheirOlderSpellingsToo() {
        Doc stated = Doc.texts(List.of("plain max-time", "limit max-gpus", "plain switch-wait", "setting policy"));
        Doc scope = Doc.mapping().put("subject", "queues").put("stated", stated);
        Doc file = Doc.mapping().put("inherits", Doc.of(false)).put("claims", scope);

        ImportManifest read = ManifestCodec.decode(Doc.mapping().put("files", file));

        assertThat(read.files().get(0).scopes().get(0).stated())
                .isEqualTo(
                        FieldKey.of(Settings.MAX_TIME, Settings.MAX_GPUS, Settings.MAX_SWITCH_WAIT, Settings.POLICY));
        assertThat(ManifestCodec.decode(ManifestCodec.encode(read))).isEqualTo(read);
    }
}

package org.placewright.views.map;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Cursor;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.layout.Rect;
import org.placewright.model.picture.MapPainter;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Sheets;

/** The map's picture and its mouse. Many changes become one paint, in the next layout pass. */
public final class MapView extends Region {
    /** The zoom factor for each pixel that the wheel would scroll. */
    public static final double ZOOM_PER_PIXEL = 1.006;

    private final MapModel map;
    private final Gestures gestures;
    private final RasterView base = new RasterView();
    private final Label cardTitle = Controls.styled(new Label(), Styles.TEXT_BOLD);
    private final Label cardText = Controls.styled(new Label(), Styles.TEXT_MUTED);
    private final VBox card =
            Controls.withId(Controls.styled(new VBox(2, cardTitle, cardText), "hover-card"), "hover-card");
    private final Minimap minimap;
    private final Label emptyHint = Controls.styled(
            new Label("Nothing here yet.\nPick the Switch tool and click to draw, or use Add nodes."), "map-hint");
    private @Nullable Pointer pointer;
    private final ContextMenu menu;
    private boolean stale = true;
    private boolean showsADrag;
    private Rect painted = new Rect(0, 0, 0, 0);

    public MapView(MapModel map, ContextMenu menu) {
        this.menu = menu;
        this.map = map;
        gestures = new Gestures(map);
        minimap = new Minimap(map);
        setId("map");
        setAccessibleText("Map of the cluster");
        setFocusTraversable(true);
        setMinSize(200, 120);
        setPrefSize(600, 300);
        Stream.of(card, emptyHint).forEach(passive -> passive.setMouseTransparent(true));
        card.setVisible(false);
        getChildren().addAll(base, emptyHint, minimap, card);
        Stream.of(map.pictureValue(), map.cameraValue())
                .forEach(source -> Controls.onChange(source, () -> {
                    stale = true;
                    requestLayout();
                }));
        Controls.follow(
                map.toolProperty(),
                tool -> base.setCursor(
                        switch (tool) {
                            case SELECT -> Cursor.DEFAULT;
                            case PAN -> Cursor.OPEN_HAND;
                            case SWITCH, CABLE, PAINT -> Cursor.CROSSHAIR;
                        }));
        listenToMouse();
        setOnKeyPressed(this::onKey);
        setOnContextMenuRequested(event -> {
            if (event.isKeyboardTrigger()) {
                showMenu(event.getScreenX(), event.getScreenY());
            }
        });
    }

    public void whenEmpty(String hint) {
        emptyHint.setText(hint);
    }

    public MapModel model() {
        return map;
    }

    private void showMenu(double screenX, double screenY) {
        menu.show(this, screenX, screenY);
    }

    private void listenToMouse() {
        base.setOnMouseMoved(this::track);
        base.setOnMouseExited(event -> {
            pointer = gestures.isDragging() ? pointer : null;
            requestLayout();
        });
        base.setOnMousePressed(event -> {
            menu.hide();
            requestFocus();
            gestures.press(track(event), event.getButton() != MouseButton.PRIMARY);
        });
        base.setOnMouseDragged(event -> gestures.drag(track(event)));
        base.setOnMouseReleased(event -> {
            Pointer at = track(event);
            boolean click = gestures.release(at);
            if (click && event.getButton() == MouseButton.SECONDARY) {
                gestures.selectUnder(at);
                showMenu(event.getScreenX(), event.getScreenY());
            } else if (click
                    && event.getClickCount() == 2
                    && !at.modified()
                    && map.toolProperty().get() == Tool.SELECT) {
                gestures.zoomInOn(at);
            }
        });
        base.setOnScroll(event -> map.moveTo(
                map.camera().zoomed(Math.pow(ZOOM_PER_PIXEL, event.getDeltaY()), event.getX(), event.getY())));
        base.setOnZoom(event -> map.moveTo(map.camera().zoomed(event.getZoomFactor(), event.getX(), event.getY())));
    }

    private Pointer track(MouseEvent event) {
        pointer = new Pointer(event.getX(), event.getY(), event.isShiftDown() || event.isShortcutDown());
        requestLayout();
        return pointer;
    }

    private void onKey(KeyEvent event) {
        if (event.getCode() == KeyCode.ESCAPE) {
            escape();
            event.consume();
        } else if (new MapKeys(map).press(event)) {
            event.consume();
        }
    }

    private void escape() {
        if (gestures.isDragging()) {
            gestures.cancel();
            requestLayout();
        } else if (map.toolProperty().get() != Tool.SELECT) {
            map.toolProperty().set(Tool.SELECT);
        } else {
            map.workspace().select(new Focus.Nothing());
        }
    }

    @Override
    protected void layoutChildren() {
        Rect area = new Rect(0, 0, getWidth(), getHeight());
        if (!area.equals(painted)) {
            painted = area;
            map.resize(getWidth(), getHeight());
            stale = true;
        }
        if (stale || showsADrag || gestures.isDragging()) {
            stale = false;
            showsADrag = gestures.isDragging();
            base.paint(getWidth(), getHeight(), surface -> {
                MapPainter.paint(map.picture(), map.camera(), surface);
                if (pointer != null) {
                    gestures.paintFeedback(pointer, surface);
                }
            });
            minimap.update();
        }
        emptyHint.setVisible(map.layout().bounds().width() == 0 && !map.layout().equals(MapLayout.empty()));
        layoutInArea(emptyHint, 0, 0, getWidth(), getHeight(), 0, HPos.CENTER, VPos.CENTER);
        minimap.autosize();
        minimap.relocate(getWidth() - minimap.getWidth() - 8, getHeight() - minimap.getHeight() - 8);
        placeCard();
    }

    private void placeCard() {
        Pointer at = pointer;
        List<String> lines = at == null || showsADrag || Sheets.covers(this)
                ? List.of()
                : Hit.at(map, at.x(), at.y()).describe(map.picture());
        card.setVisible(!lines.isEmpty());
        if (at != null && !lines.isEmpty()) {
            cardTitle.setText(lines.get(0));
            cardText.setText(String.join("\n", lines.subList(1, lines.size())));
            card.autosize();
            double x = at.x() + 16 + card.getWidth() > getWidth() ? at.x() - 12 - card.getWidth() : at.x() + 16;
            double y = at.y() + 16 + card.getHeight() > getHeight() ? at.y() - 12 - card.getHeight() : at.y() + 16;
            card.relocate(Math.max(0, x), Math.max(0, y));
        }
    }
}

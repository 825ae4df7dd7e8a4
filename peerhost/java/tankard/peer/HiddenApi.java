package tankard.peer;

import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import net.sf.robocode.core.ContainerBase;
import net.sf.robocode.security.HiddenAccess;
import net.sf.robocode.security.IThreadManagerBase;
import robocode.Bullet;
import robocode.Event;
import robocode.RobotStatus;

/** Wires up the parts of robocode.jar that expect the classic engine to be present. */
final class HiddenApi extends ContainerBase implements IThreadManagerBase {
    private final DataFolder dataFolder;

    private HiddenApi(DataFolder dataFolder) {
        this.dataFolder = dataFolder;
    }

    /** HiddenAccess.init() would do this, but it exits the JVM when it finds no engine. */
    static void install() throws ReflectiveOperationException {
        installHelper("eventHelper", Event.class, "createHiddenHelper");
        installHelper("bulletHelper", Bullet.class, "createHiddenHelper");
        installHelper("statusHelper", RobotStatus.class, "createHiddenSerializer");
    }

    private static void installHelper(String fieldName, Class<?> maker, String factoryName)
            throws ReflectiveOperationException {
        Method factory = maker.getDeclaredMethod(factoryName);
        factory.setAccessible(true);
        Field field = HiddenAccess.class.getDeclaredField(fieldName);
        field.setAccessible(true);
        field.set(null, factory.invoke(null));
    }

    /** Has RobocodeFileOutputStream write to this folder. */
    static void routeFilesTo(DataFolder dataFolder) {
        ContainerBase.instance = new HiddenApi(dataFolder);
    }

    @Override
    protected <T> T getBaseComponent(Class<T> type) {
        return type.isInstance(this) ? type.cast(this) : null;
    }

    @Override
    public boolean isSafeThread() {
        return false;
    }

    @Override
    public FileOutputStream createRobotFileStream(String path, boolean append) throws IOException {
        return dataFolder.openForWriting(path, append);
    }
}

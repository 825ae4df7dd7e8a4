package script;

import java.awt.Color;
import java.io.IOException;
import robocode.exception.DisabledException;

/**
 * Finds out how many calls some work is counted as, by spinning until the limit strikes. It strikes
 * once in a battle, and the script chooses between the limit on getters and that on setters.
 */
public class Spinner extends Witness {
    @Override
    public void run() {
        turnGunLeft(800);
        boolean onGetters = dice().oneIn(2);
        int calls = 0;
        try {
            work();
            for (; calls < 20_000; calls++) {
                if (onGetters) {
                    getTime();
                } else {
                    setAhead(calls);
                }
            }
        } catch (DisabledException | IOException stopped) {
            note("stopped after", calls, onGetters);
        }
    }

    private void work() throws IOException {
        setFire(1);
        setStop(true);
        setResume();
        setAllColors(Color.CYAN);
        setDebugProperty("key", "value");
        broadcastMessage("counted");
        getGraphics();
        getAllEvents();
        getDataQuotaAvailable();
        isTeammate("nobody");
    }
}

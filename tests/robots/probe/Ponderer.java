package probe;

/** From turn 3, has a helper think for 400 ms, and takes its turns without waiting for it. */
public class Ponderer extends Spender {
    @Override
    public void run() {
        Thread helper = new Thread(() -> think(400));
        while (getTime() < 3) {
            execute();
        }
        helper.start();
    }
}

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import net.sf.robocode.battle.BattleResultsTableModel;
import robocode.BattleResults;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleCompletedEvent;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IBulletSnapshot;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.ITurnSnapshot;
import robocode.control.snapshot.RobotState;

/** Writes a battle down as JSON, one array to a line, whose first item names its kind. */
final class Recorder extends BattleAdaptor {
    private final PrintWriter record;
    private final boolean withFrames;

    /** A snapshot has the colours that robots chose for the turn after it. */
    private IRobotSnapshot[] before;

    Recorder(PrintWriter record, boolean withFrames) {
        this.record = record;
        this.withFrames = withFrames;
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        before = event.getStartSnapshot().getRobots();
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        ITurnSnapshot turn = event.getTurnSnapshot();
        for (IRobotSnapshot robot : turn.getRobots()) {
            String text = robot.getOutputStreamSnapshot();
            if (text != null && !text.isEmpty()) {
                write("console", robot.getRobotIndex(), turn.getRound() + 1, text);
            }
        }
        if (withFrames) {
            writeFrame(turn);
        }
        before = turn.getRobots();
    }

    private void writeFrame(ITurnSnapshot turn) {
        write("frame", turn.getRound() + 1, turn.getTurn());
        for (IRobotSnapshot robot : turn.getRobots()) {
            IRobotSnapshot paint = before[robot.getRobotIndex()];
            write("tank", robot.getState() != RobotState.DEAD, robot.getX(), robot.getY(),
                    robot.getBodyHeading(), robot.getGunHeading(), robot.getRadarHeading(),
                    robot.getVelocity(), robot.getEnergy(), robot.getGunHeat(),
                    paint.getBodyColor(), paint.getGunColor(), paint.getRadarColor(),
                    paint.getScanColor());
        }
        for (IBulletSnapshot bullet : turn.getBullets()) {
            if (bullet.getState().isActive()) {
                write("bullet", bullet.getOwnerIndex(), bullet.getPower(), bullet.getX(),
                        bullet.getY(), bullet.getHeading(), bullet.getColor());
            }
        }
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        for (BattleResults row : event.getIndexedResults()) {
            write("score", row.getScore(), row.getSurvival(), row.getLastSurvivorBonus(),
                    row.getBulletDamage(), row.getBulletDamageBonus(), row.getRamDamage(),
                    row.getRamDamageBonus(), row.getFirsts(), row.getSeconds(), row.getThirds());
        }
        var text = new ByteArrayOutputStream();
        new BattleResultsTableModel(event.getSortedResults(), event.getBattleRules().getNumRounds())
                .print(new PrintStream(text));
        write("results", text.toString(StandardCharsets.UTF_8));
    }

    @Override
    public void onBattleError(BattleErrorEvent event) {
        error(event.getError());
    }

    void error(String message) {
        write("error", String.valueOf(message));
    }

    /** Text is URL-encoded, since the JDK has no JSON writer. */
    private synchronized void write(String kind, Object... values) {
        StringBuilder line = new StringBuilder("[\"").append(kind).append('"');
        for (Object value : values) {
            line.append(',').append(value instanceof String text
                            ? '"' + URLEncoder.encode(text, StandardCharsets.UTF_8) + '"'
                            : value);
        }
        record.println(line.append(']'));
    }
}

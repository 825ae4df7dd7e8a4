"""Java source as people write it, for the tests of reading and building."""


def robot(name="school.Pacer", body="", imports="", parent="robocode.Robot"):
    """It paces and fires. `body` stands first in its run()."""
    package, _, simple = name.rpartition(".")
    heading = f"package {package};\n" if package else "\n"
    return f"""{heading}{imports}
public class {simple} extends {parent} {{
    public void run() {{
        {body}
        while (true) {{
            ahead(70);
            turnLeft(35);
        }}
    }}

    public void onScannedRobot(robocode.ScannedRobotEvent seen) {{
        fire(2);
    }}
}}
"""


BODY_LINE = 5  # of robot()


def helper(name, members=""):
    package, _, simple = name.rpartition(".")
    return f"package {package};\npublic class {simple} {{ {members} }}\n"


def greeter(name, greeting):
    return helper(name, f'public static String greet() {{ return "{greeting}"; }}')


def endless(name="school.Endless"):
    """The type doubles with each call, and the compiler walks through all of it."""
    growing = "class Two<A, B> { Two<Two<A, B>, Two<A, B>> more() { return null; } }"
    return robot(name, f"{growing} out.println(new Two<String, String>(){'.more()' * 60});")


def python_bot(name="Drift", head="", body="pass", members=""):
    """A Tank Royale bot that drives in circles. `body` stands first in its run()."""
    return f"""{head}
from robocode_tank_royale.bot_api import Bot


class {name}(Bot):
    def run(self):
        {body}
        while self.running:
            self.forward(50)
            self.turn_left(30)
{members}

{name}().start()
"""


def java_bot(name="Drift", body=""):
    package, _, simple = name.rpartition(".")
    heading = f"package {package};" if package else ""
    return f"""{heading}
import dev.robocode.tankroyale.botapi.*;

public class {simple} extends Bot {{
    public static void main(String[] arguments) {{
        new {simple}().start();
    }}

    public void run() {{
        {body}
        while (isRunning()) {{
            forward(50);
            turnLeft(30);
        }}
    }}
}}
"""

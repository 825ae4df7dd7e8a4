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

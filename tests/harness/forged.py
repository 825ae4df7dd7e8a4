"""Class files and zips that no compiler or packer would write: small, but costly to read."""

import struct
import zlib

from harness.robots import make_jar


def class_file(name, superclass="robocode/Robot", mentions=(), repeats=1):
    """A public class with a constructor. Its constants name each mentioned class many times."""
    texts = ["<init>", "()V", name, superclass, *mentions]
    constants = [struct.pack(">BH", 1, len(text)) + text.encode() for text in texts]
    classes = [struct.pack(">BH", 7, index + 1) for index in range(2, len(texts))]
    constants += classes[:2] + classes[2:] * repeats
    start = struct.pack(">IHHH", 0xCAFEBABE, 0, 55, len(constants) + 1)
    heading = struct.pack(">5H", 1, len(texts) + 1, len(texts) + 2, 0, 0)
    return start + b"".join(constants) + heading + struct.pack(">6H", 1, 1, 1, 2, 0, 0)


def big_team(helper_count):
    """As many robots as there are seats. Each needs every helper, of 65,000 long mentions."""
    names = [f"a/R{n}" for n in range(64)]
    helpers = [f"a/H{n}" for n in range(helper_count)]
    classes = {name: class_file(name, mentions=helpers) for name in names}
    classes |= {
        name: class_file(name, "java/lang/Object", ["z" * 65000], 65000) for name in helpers
    }
    members = ",".join(names).replace("/", ".")
    files = {f"{name}.class": code for name, code in classes.items()}
    return make_jar(files | {"a/T.team": f"team.members={members}"})


def empty_file_zip(names, deflated=b"\3\0", local_extra=b"", listed_extra=b"", decoys=0):
    """Every name stands for one and the same empty file. Decoys are more end records."""
    assert zlib.decompress(deflated, -15) == b""
    shared = struct.pack("<5H3I", 20, 0, 8, 0, 33, 0, len(deflated), 0)
    sizes = struct.pack("<2H", len(names[0]), len(local_extra))
    body = b"PK\3\4" + shared + sizes + names[0] + local_extra + deflated
    directory = b"".join(
        b"PK\1\2\24\0"
        + shared
        + struct.pack("<5H2I", len(name), len(listed_extra), 0, 0, 0, 0, 0)
        + name
        + listed_extra
        for name in names
    )
    count = len(names) % 65536
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, count, count, len(directory), len(body), 0)
    return body + directory + end * (1 + decoys)


def extra_fields(count):
    return b"".join(struct.pack("<2H", 0x8000 + n, 0) for n in range(count))


def empty_blocks(count):
    """A long way to deflate nothing."""
    return b"\0\0\0\xff\xff" * count + b"\3\0"


def colliding_names(count):
    """They all have one hash in libzip's table, which multiplies by 33."""
    width = count.bit_length()
    return [f"{n:0{width}b}".replace("0", "az").replace("1", "bY").encode() for n in range(count)]

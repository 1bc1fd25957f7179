from pathlib import Path

from app.course.model import Course


def load_course(folder: Path, root_path: str = "") -> Course:
    return Course(
        folder, "0", ("en", "ar", "ja"), (), {}, {"en": "Compressing neural networks"}, lab=True
    )

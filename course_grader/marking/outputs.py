"""A cell's outputs, as the graded notebook holds them. A student's process may send anything."""

import json
from typing import Any

Output = dict[str, Any]


def error_output(name: str, message: str, lines: list[str] | None = None) -> Output:
    traceback = message.split("\n") if lines is None else lines
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": traceback}


class Vetter:
    """Lets through one notebook's outputs, up to `room` characters in all."""

    def __init__(self, room: int) -> None:
        self.room = room

    def vetted(self, outputs: Any) -> list[Output]:
        """Well-formed outputs, while there is room. What they say is still the student's."""
        kept: list[Output] = []
        for output in outputs if isinstance(outputs, list) else []:
            match output:
                case {"output_type": "stream", "name": "stdout" | "stderr", "text": str(text)}:
                    output = {"output_type": "stream", "name": output["name"], "text": text}
                    size = len(text)
                case {"output_type": "error", "ename": str(name), "traceback": list(lines)}:
                    lines = [str(line)[:2000] for line in lines[:10]]
                    output = error_output(name[:100], str(output.get("evalue"))[:500], lines)
                    size = sum(map(len, lines))
                case {"output_type": "display_data", "data": dict(data), "metadata": dict(about)}:
                    data = {str(kind)[:50]: str(value) for kind, value in data.items()}
                    output = {"output_type": "display_data", "data": data, "metadata": _json(about)}
                    size = sum(map(len, data.values())) + 50 * len(data)
                case _:
                    continue
            if size + 2000 <= self.room:
                self.room -= size + 2000
                kept.append(output)
        return kept


def _json(metadata: dict[Any, Any]) -> Any:
    try:
        return metadata if len(json.dumps(metadata, allow_nan=False)) < 2000 else {}
    except (TypeError, ValueError, RecursionError):
        return {}

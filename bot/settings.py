"""The server's settings, on top of the engine's."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode
from yarl import URL

from gate.errors import SettingsError
from gate.settings import SETTINGS_FILE, Settings


class ServerSettings(Settings):
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ()
    max_request_bytes: int = Field(32_768, ge=1024)
    queue: int = Field(64, ge=1)
    workers: int = Field(1, ge=1)
    timeout: float = Field(60, gt=0)

    actions_port: int = Field(5055, ge=0, le=65535)
    actions_token: SecretStr | None = None
    forward_actions: HttpUrl | None = None

    # Each [sets.NAME] table may give these its own values.
    title: str = "Help"
    greeting: str = "Hello! Ask me a question, and I'll answer from our documents."
    starters: Annotated[tuple[str, ...], NoDecode] | None = None
    published: bool = False

    @classmethod
    def load_served(cls, project: Path | None, **flags: Any) -> dict[str, Self]:
        """The settings of the default set, which comes first, and of each published one."""
        default = cls.load(project, **flags)
        others = {name: cls.load(project, **flags | {"set": name}) for name in default.sets}
        return {default.set: default} | {name: settings for name, settings in others.items() if settings.published}

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: dict[str, Any]) -> dict[str, Any]:
        for key in sorted(values.keys() - cls.model_fields.keys()):
            hints = [f" Did you mean {close}?" for close in get_close_matches(key, cls.model_fields, n=1)]
            raise SettingsError(f"{SETTINGS_FILE} has an unknown setting: {key}.{''.join(hints)}")
        return values

    @field_validator("allowed_origins", "starters", mode="before")
    @classmethod
    def _split_at_commas(cls, value: Any) -> Any:
        return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value

    @field_validator("allowed_origins")
    @classmethod
    def _spell_origins_as_browsers_do(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        for origin in origins:
            if origin != "*" and not (URL(origin).scheme in {"http", "https"} and URL(origin).host):
                raise ValueError(f"{origin} is not an origin such as https://www.example.com")
        return tuple(origin if origin == "*" else str(URL(origin).origin()) for origin in origins)

"""The one place where the environment is read and where paths in the data folder are named."""

import hmac
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PrivateAttr, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from parliament_assets.errors import ParliamentError
from parliament_assets.urls import folder_url, without_password

PREFIX = "PARLIAMENT_"
# These change results. A warehouse keeps them, so that a later command without them does not undo a choice.
REMEMBERED = ("embedder", "dimensions", "min_contested_votes", "min_seats", "min_party_votes", "vote_weight")
ENDPOINT = ("embedding_url", "embedding_model")  # kept too; under UNUSED while the embedder is local
UNUSED = "unused_"
NO_SITE_URL = "none"
OPENROUTER = "https://openrouter.ai/api/v1"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True, validate_by_name=True
    )

    data_dir: Path = Field(
        default=Path("data"), description="Holds the warehouse, Dagster's instance, caches and the site."
    )
    api_url: str | None = Field(
        default=None, description="The OData API, in either version. Unset: the Kamer's v5, then v4."
    )
    site_url: str | None = Field(
        default=None, description="Where the site is published, for the links in its feed. `none` forgets it."
    )
    embedder: Literal["local", "openai"] = Field(
        default="local", description="`openai` is any OpenAI-compatible endpoint."
    )
    embedding_url: str = Field(default=OPENROUTER, description="Endpoint of the `openai` embedder.")
    embedding_model: str = Field(default="qwen/qwen3-embedding-4b", description="Model of the `openai` embedder.")
    embedding_batch_size: int = Field(default=32, ge=1, description="Texts per request to the `openai` embedder.")
    api_key: SecretStr | None = Field(
        default=None, validation_alias="OPENROUTER_API_KEY", description="Key of the `openai` embedder."
    )
    dimensions: int = Field(default=50, ge=2, le=500, description="Most SVD dimensions per quarter.")
    min_contested_votes: int = Field(
        default=20, ge=2, description="With fewer, a quarter is fitted on the year to its end."
    )
    min_seats: int = Field(default=10, ge=0, description="A quarter in which fewer seats voted is skipped.")
    min_party_votes: int = Field(default=20, ge=1, description="Votes that a party must cast to get a position.")
    vote_weight: float = Field(
        default=0.1, gt=0, lt=1, description="Share of the votes in a similarity; text has the rest."
    )
    guide_ids: str | None = Field(
        default=None, description="The votes of the voting guide: case numbers, a file of them, or `none`."
    )
    sensor_seconds: int = Field(default=60, ge=1, description="Pause between the sensor's looks at the source.")
    upkeep_cron: str = Field(default="15 5 * * *", description="When the schedule runs, in Dutch time.")
    retry_seconds: float = Field(
        default=0.5, ge=0, description="Pause before a failed request is repeated; it doubles."
    )
    lock_seconds: float = Field(
        default=60, ge=0, description="How long a run waits for a program that holds the warehouse."
    )
    _is_url_remembered: bool = PrivateAttr(False)

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().resolve()
        except RuntimeError as error:  # an unknown user after ~, or links in a loop
            raise ValueError(str(error).rstrip(".")) from None

    @field_validator("site_url")
    @classmethod
    def _as_folder(cls, text: str | None) -> str | None:
        if text is None or text.strip().lower() == NO_SITE_URL:
            return text and NO_SITE_URL
        if url := folder_url(text):
            return url
        raise ValueError("Give the site's address, such as https://example.org/kamer/, without a password, ? or #")

    @property
    def site_address(self) -> str | None:
        """`site_url`, else the one that the site was last written with, so that a run without it undoes nothing."""
        if self.site_url is None and self.site_url_file.is_file():
            return folder_url(self.site_url_file.read_text(encoding="utf-8", errors="replace"))
        return None if self.site_url == NO_SITE_URL else self.site_url

    @property
    def site_url_file(self) -> Path:
        return self.cache_dir / "site-url.txt"

    @field_validator("guide_ids")
    @classmethod
    def _with_whole_path(cls, listed: str | None) -> str | None:
        """A later run may start in another folder."""
        with suppress(OSError, RuntimeError):  # a list of numbers is too long for a name
            if listed and (file := Path(listed).expanduser()).is_file():
                return str(file.absolute())
        return listed

    @property
    def guide_list(self) -> str | None:
        """`guide_ids`, else the list that the site was last written with."""
        if self.guide_ids is None and self.guide_ids_file.is_file():
            return os.fsdecode(self.guide_ids_file.read_bytes()) or None
        return None if (self.guide_ids or "").strip().lower() in ("", "none") else self.guide_ids

    @property
    def guide_file_content(self) -> bytes | None:
        """So that an edit of the file makes the site stale."""
        with suppress(OSError):
            if self.guide_list and (file := Path(self.guide_list)).is_file():
                return file.read_bytes()
        return None

    @property
    def guide_ids_file(self) -> Path:
        return self.cache_dir / "guide-ids.txt"

    @property
    def warehouse(self) -> Path:
        return self.data_dir / "parliament.duckdb"

    @property
    def staging(self) -> Path:
        """Beside the file itself if the warehouse is a link, since a rename stays on one disk."""
        return self.warehouse.resolve().with_suffix(".staging.duckdb")

    @property
    def cache_dir(self) -> Path:
        return self.data_dir / "cache"

    @property
    def dagster_home(self) -> Path:
        return self.data_dir / "dagster"

    @property
    def site_dir(self) -> Path:
        return self.data_dir / "site"

    @property
    def export_dir(self) -> Path:
        return self.data_dir / "export"

    def for_demo(self) -> "Settings":
        """The demo has a folder of its own and stays offline."""
        return self.model_copy(update={"data_dir": self.data_dir / "demo", "embedder": "local"})

    def remembering(self, stored: dict[str, str]) -> "Settings":
        """These settings, with the warehouse's own for those that the user left unset. A demo stays offline."""
        kept = {name: stored.get(name) or stored.get(UNUSED + name) for name in (*REMEMBERED, *ENDPOINT)}
        unset = {
            name: type(getattr(self, name))(value)
            for name, value in kept.items()
            if value and name not in self.model_fields_set
        }
        settings = self.model_copy(update=unset | ({"embedder": "local"} if "demo" in stored else {}))
        settings._is_url_remembered |= "embedding_url" in unset
        return settings

    def to_remember(self) -> dict[str, str | None]:
        """For `warehouse_info`, with None for a name that it must not have. A URL loses its password."""
        info: dict[str, str | None] = {name: str(getattr(self, name)) for name in REMEMBERED}
        for name, value in zip(ENDPOINT, (_without_secrets(self.embedding_url), self.embedding_model), strict=True):
            is_unused_choice = self.embedder == "local" and value != Settings.model_fields[name].default
            info[name] = value if self.embedder == "openai" else None
            info[UNUSED + name] = value if is_unused_choice else None
        return info

    @property
    def is_endpoint_trusted(self) -> bool:
        """A warehouse can come from anyone, so its URL counts only if it was set in this folder, with this key."""
        if not self._is_url_remembered or self.embedding_url.startswith("https://openrouter.ai/"):
            return True
        return self._trust_file.is_file() and self._trust_file.read_bytes() == self._trust_mark

    def trust_endpoint(self) -> None:
        """Note a URL that the user has set, for the commands that will take it from the warehouse."""
        if "embedding_url" in self.model_fields_set and not self._is_url_remembered:
            self._trust_file.parent.mkdir(parents=True, exist_ok=True)
            self._trust_file.touch(0o600)
            self._trust_file.write_bytes(self._trust_mark)

    @property
    def _trust_file(self) -> Path:
        return self.cache_dir / "embedding-url.hmac"

    @property
    def _trust_mark(self) -> bytes:
        key = self.api_key.get_secret_value().strip() if self.api_key else ""
        return hmac.digest(
            os.fsencode(key), os.fsencode(f"{self.data_dir} {_without_secrets(self.embedding_url)}"), "sha256"
        )


def _without_secrets(url: str) -> str:
    return without_password(url).partition("?")[0]


def load_settings(**flags: Any) -> Settings:
    """Flags that are not None, then the environment, then `.env`."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{PREFIX}{problem['loc'][0]}".upper()
        value = str(problem["input"]) if isinstance(problem["input"], Path) else problem["input"]
        value = without_password(value) if isinstance(value, str) and name.endswith("_URL") else value
        raise ParliamentError(f"{name} cannot be {value!r}. {problem['msg'].removeprefix('Value error, ')}.") from None

"""The one place where the environment is read and where paths in the data folder are named."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from parliament_assets.errors import ParliamentError

PREFIX = "PARLIAMENT_"
# A warehouse keeps these, so that a later command without them does not switch its embedder.
REMEMBERED = ("embedder", "embedding_url", "embedding_model")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True, validate_by_name=True
    )

    data_dir: Path = Field(Path("data"), description="Holds the warehouse, Dagster's instance, caches and the site.")
    api_url: str | None = Field(None, description="The OData API, in either version. Unset: the Kamer's v5, then v4.")
    embedder: Literal["local", "openai"] = Field("local", description="`openai` is any OpenAI-compatible endpoint.")
    embedding_url: str = Field("https://openrouter.ai/api/v1", description="Endpoint of the `openai` embedder.")
    embedding_model: str = Field("qwen/qwen3-embedding-4b", description="Model of the `openai` embedder.")
    embedding_batch_size: int = Field(32, ge=1, description="Texts per request to the `openai` embedder.")
    api_key: SecretStr | None = Field(
        None, validation_alias="OPENROUTER_API_KEY", description="Key of the `openai` embedder."
    )
    dimensions: int = Field(50, ge=2, le=500, description="Most SVD dimensions per quarter.")
    min_contested_votes: int = Field(20, ge=2, description="With fewer, a quarter is fitted on the year to its end.")
    min_seats: int = Field(10, ge=0, description="A quarter in which fewer seats voted is skipped.")
    min_party_votes: int = Field(20, ge=1, description="Votes that a party must cast to get a position.")
    vote_weight: float = Field(0.1, gt=0, lt=1, description="Share of the votes in a similarity; text has the rest.")
    sensor_seconds: int = Field(60, ge=1, description="Pause between the sensor's looks at the source.")
    retry_seconds: float = Field(0.5, ge=0, description="Pause before a failed request is repeated; it doubles.")
    lock_seconds: float = Field(60, ge=0, description="How long a run waits for a program that holds the warehouse.")

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @property
    def warehouse(self) -> Path:
        return self.data_dir / "parliament.duckdb"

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
        unset = {name: stored[name] for name in REMEMBERED if name in stored and name not in self.model_fields_set}
        return self.model_copy(update=unset | ({"embedder": "local"} if "demo" in stored else {}))


def load_settings(**flags: Any) -> Settings:
    """Flags that are not None, then the environment, then `.env`."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{PREFIX}{problem['loc'][0]}".upper()
        raise ParliamentError(f"{name} cannot be {problem['input']!r}. {problem['msg']}.") from None

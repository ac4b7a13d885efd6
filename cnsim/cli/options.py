"""Options that several subcommands take."""

import click

data_dir = click.option(
    "--data-dir", metavar="FOLDER", help="Your own dictionary files, such as WHOLE.DAT.  [default: $CNSIM_DATA_DIR]"
)
topics = click.option(
    "--topics", metavar="FOLDER", help="A model made by `cnsim train topics`.  [default: $CNSIM_TOPICS]"
)
redis_url = click.option("--redis-url", metavar="URL", help="Read and keep the words' records in this Redis.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object per pair.")

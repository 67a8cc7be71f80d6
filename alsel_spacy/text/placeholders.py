"""What a program fills in when it shows a message."""

import re

VARIABLE = re.compile(
    r"""
    %%
    | %[A-Z][A-Z0-9_]{3,}\b %?                                              # LibreOffice's %PRODUCTNAME
    | (?<![0-9]) % (\d+\$ | \(\w+\))? [-+\#0'_]* (\d+|\*)? (\.(\d+|\*))?    # printf and strftime, up to the type
      (hh|ll|[hlLqjztI](?=[diouxXfegs]))? ([A-Za-z@] | <PRI\w+>)
    | [$%]? \{\{? \s* [\w.\[\]]* ([!:][^{}]*)? \s* \}\}?                    # {0}, {name:>8}, ${name}, {{ name }}
    | \$ [A-Za-z_]\w*                                                       # the shell's
    """,
    re.VERBOSE | re.ASCII,
)
# Qt's and KDE's. Arabic also writes five per cent as %5.
NUMBERED_VARIABLE = re.compile(r"%L?\d+")

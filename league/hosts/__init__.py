"""Who hosts an online match, on which server and with which password."""

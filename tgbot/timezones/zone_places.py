"""Model-written lists of what the public data does not say: which zones matter, and other names."""

# Roughly by how many people keep that zone's time. Every hour of the day is here in every season.
_WELL_KNOWN = """
Asia/Shanghai Asia/Kolkata Asia/Karachi Africa/Lagos Asia/Jakarta America/Sao_Paulo Asia/Dhaka
America/New_York Asia/Tokyo America/Mexico_City Asia/Manila Africa/Cairo Asia/Ho_Chi_Minh America/Chicago
Europe/Moscow Asia/Tehran Europe/Istanbul Europe/Berlin Asia/Bangkok Europe/London Europe/Paris
Africa/Johannesburg Europe/Rome Africa/Nairobi America/Los_Angeles Asia/Yangon America/Bogota Asia/Seoul
Europe/Madrid America/Argentina/Buenos_Aires Africa/Algiers Asia/Baghdad Asia/Makassar Asia/Kabul
Africa/Casablanca Europe/Warsaw Europe/Kyiv Asia/Tashkent Asia/Riyadh America/Lima Africa/Accra Asia/Kathmandu
America/Caracas America/Toronto Asia/Colombo Asia/Taipei Asia/Yekaterinburg Asia/Almaty America/Santiago
Europe/Bucharest America/Guatemala Africa/Dakar America/Denver Australia/Sydney America/La_Paz
America/Santo_Domingo America/Havana Asia/Dubai Pacific/Port_Moresby Europe/Athens Europe/Lisbon Asia/Baku
Asia/Jerusalem America/Manaus Asia/Jayapura Asia/Hong_Kong America/Phoenix Asia/Novosibirsk Asia/Singapore
Europe/Samara Europe/Helsinki Australia/Brisbane America/Vancouver Europe/Dublin Pacific/Auckland
America/Edmonton Asia/Vladivostok America/Tijuana Asia/Tbilisi Asia/Irkutsk Australia/Perth America/Winnipeg
Asia/Yakutsk America/Halifax Asia/Omsk Australia/Adelaide Pacific/Honolulu Asia/Nicosia Europe/Kaliningrad
America/Hermosillo Atlantic/Canary America/Cancun
America/Regina Pacific/Fiji Pacific/Guadalcanal America/Anchorage Atlantic/Cape_Verde America/St_Johns
Asia/Kamchatka Pacific/Noumea Pacific/Tahiti Australia/Darwin Atlantic/Azores Pacific/Apia America/Nuuk
Pacific/Pago_Pago Pacific/Kiritimati America/Noronha Pacific/Gambier
"""
WELL_KNOWN = tuple(_WELL_KNOWN.split())

# Abbreviations, islands and nicknames. A name under several zones gives a choice.
OTHER_NAMES = {
    "Europe/Athens": """EET, EEST, Eastern European, Hellas, Ελλάς, GR, Greek, Κρήτη, Crete, Rhodes, Corfu,
        Σαντορίνη, Santorini, Λέσβος, Lesvos, Εύβοια, Evia, Κεφαλονιά, Kefalonia, Χαλκιδική, Αττική,
        Πελοπόννησος, Γιάννενα, Σαλονίκη""",
    "Europe/London": """BST, British, Εδιμβούργο, Γλασκώβη, Μάντσεστερ, Λίβερπουλ""",
    "Europe/Dublin": "IST, Irish",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, Central European, Bavaria, Μόναχο",
    "Europe/Madrid": "Catalonia, Mallorca, Majorca",
    "Atlantic/Canary": "Canary Islands, Canaries, Tenerife, Gran Canaria, Lanzarote",
    "Europe/Rome": "Sicily, Sardinia",
    "Europe/Moscow": """MSK, МСК, Санкт-Петербург, Петербург, Питер, СПб, Казань, Нижний Новгород,
        Ростов-на-Дону, Краснодар, Воронеж, Сочи""",
    "Europe/Istanbul": "TRT",
    "America/New_York": "EST, EDT, ET, Eastern, East Coast, New England, NYC, NY, DC",
    "America/Chicago": "CST, CDT, CT, Central",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, West Coast, LA, SF, Bay Area",
    "America/Anchorage": "AKST, AKDT",
    "Pacific/Honolulu": "HST",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/Puerto_Rico": "AST",
    "America/St_Johns": "NST, NDT",
    "America/Mexico_City": "CST, CDMX",
    "America/Havana": "CST",
    "America/Bogota": "COT",
    "America/Lima": "PET",
    "America/Santiago": "CLT, CLST",
    "America/Sao_Paulo": "BRT, Rio, Ρίο, Brasília",
    "America/Argentina/Buenos_Aires": "ART",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST",
    "Asia/Tehran": "IRST",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST, Goa, Kerala",
    "Asia/Kathmandu": "NPT",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Makassar": "WITA, Bali, Μπαλί",
    "Asia/Jayapura": "WIT",
    "Asia/Singapore": "SGT",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT, PHST",
    "Asia/Hong_Kong": "HKT, HK",
    "Asia/Shanghai": "CST",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Sydney": "AEST, AEDT, AET",
    "Australia/Brisbane": "AEST, AET",
    "Australia/Adelaide": "ACST, ACDT, ACT",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST, AWT",
    "Pacific/Auckland": "NZT, NZST, NZDT, NZ",
}

OTHER_COUNTRY_NAMES = {
    "US": "US, USA, America, United States of America, States, ΗΠΑ, Αμερική, США, EEUU, EUA",
    "GB": """UK, GB, Britain, Great Britain, England, Scotland, Wales, Northern Ireland, Αγγλία, Βρετανία,
        Μεγάλη Βρετανία, Σκωτία, Ουαλία""",
    "AE": "UAE, Emirates, ΗΑΕ",
    "BR": "Brasil",
    "CD": "Congo, DRC, DR Congo, Democratic Republic of the Congo",
    "CG": "Congo, Republic of the Congo",
    "PS": "Palestine",
    "CI": "Ivory Coast",
    "CZ": "Czech Republic",
    "DE": "Deutschland",
    "ES": "España",
    "IT": "Italia",
    "JP": "日本",
    "KR": "Korea, Κορέα",
    "MM": "Burma",
    "NL": "Holland, Ολλανδία",
    "RU": "Россия",
    "SA": "KSA",
    "TR": "Turkey",
}

# GeoNames's code for each state or province, then its names. A name in capitals is an abbreviation.
_REGIONS = {
    "US": """AK Alaska, Αλάσκα; AL Alabama; AR Arkansas; AZ Arizona; CA California, Καλιφόρνια; CO Colorado;
        CT Connecticut; DC District of Columbia; DE Delaware; FL Florida, Φλόριντα; GA Georgia;
        HI Hawaii, Χαβάη; IA Iowa; ID Idaho; IL Illinois; IN Indiana; KS Kansas; KY Kentucky;
        LA Louisiana; MA Massachusetts; MD Maryland; ME Maine; MI Michigan; MN Minnesota;
        MO Missouri; MS Mississippi; MT Montana; NC North Carolina; ND North Dakota; NE Nebraska;
        NH New Hampshire; NJ New Jersey; NM New Mexico; NV Nevada; NY New York; OH Ohio;
        OK Oklahoma; OR Oregon; PA Pennsylvania; RI Rhode Island; SC South Carolina;
        SD South Dakota; TN Tennessee; TX Texas, Τέξας; UT Utah; VA Virginia; VT Vermont;
        WA Washington; WI Wisconsin; WV West Virginia; WY Wyoming""",
    "CA": """01 Alberta, AB; 02 British Columbia, BC; 03 Manitoba, MB; 04 New Brunswick, NB;
        05 Newfoundland, NL; 07 Nova Scotia, NS; 08 Ontario, ON; 09 Prince Edward Island, PEI; 10 Quebec, QC;
        11 Saskatchewan, SK; 12 Yukon, YT; 13 Northwest Territories, NT; 14 Nunavut, NU""",
    "AU": """01 Australian Capital Territory, ACT; 02 New South Wales, NSW; 03 Northern Territory, NT;
        04 Queensland, QLD; 05 South Australia, SA; 06 Tasmania, TAS; 07 Victoria, VIC;
        08 Western Australia, WA""",
}
REGIONS = {
    country: {code: names.split(", ") for code, names in (each.split(maxsplit=1) for each in text.split(";"))}
    for country, text in _REGIONS.items()
}

# Places and abbreviations that somebody may type with no thought of a time zone.
_EVERYDAY_WORDS = (
    "act art bar bath best cat cot deal eat male man mobile nice pet reading sale split van west wet wit"
    " oi ola nada normal solo hola si sim nao bom boa bueno vale como casa hora mesa pronto listo"
    " ja nein gut hallo bitte danke egal nie mal da net poka"
)
EVERYDAY_WORDS = frozenset(_EVERYDAY_WORDS.split())

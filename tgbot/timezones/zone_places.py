"""Model-written lists of what neither the tz database nor CLDR says: which zones matter, and other names."""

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

# A name under several zones gives a choice. Greek is matched by sound, so it also covers Greeklish.
OTHER_NAMES = {
    "Europe/Athens": """EET, EEST, Eastern European, Hellas, Ελλάς, GR, Athen, Thessaloniki, Salonica,
        Σαλονίκη, Πάτρα, Patras, Ηράκλειο, Heraklion, Λάρισα, Βόλος, Ιωάννινα, Γιάννενα, Χανιά, Ρέθυμνο,
        Πειραιάς, Piraeus, Καλαμάτα, Καβάλα, Κρήτη, Crete, Ρόδος, Rhodes, Κέρκυρα, Corfu, Χαλκίδα, Σέρρες,
        Αλεξανδρούπολη, Ξάνθη, Κομοτηνή, Τρίκαλα, Λαμία, Κοζάνη, Μυτιλήνη, Σαντορίνη, Μύκονος""",
    "Asia/Nicosia": "Limassol, Λεμεσός, Larnaca, Λάρνακα, Paphos, Πάφος",
    "Europe/London": """BST, British, UK, GB, Britain, Great Britain, England, Scotland, Wales,
        Northern Ireland, Αγγλία, Βρετανία, Μεγάλη Βρετανία, Σκωτία, Ουαλία, Manchester, Μάντσεστερ,
        Birmingham, Liverpool, Λίβερπουλ, Leeds, Bristol, Oxford, Cambridge, Edinburgh, Εδιμβούργο, Glasgow,
        Γλασκώβη, Cardiff""",
    "Europe/Dublin": "IST, Cork, Galway",
    "Europe/Lisbon": "WET, WEST, Western European, Lisboa, Porto, Πόρτο",
    "Europe/Berlin": """CET, CEST, MEZ, MESZ, Central European, Deutschland, Munich, München, Μόναχο, Hamburg,
        Αμβούργο, Frankfurt, Φρανκφούρτη, Cologne, Köln, Κολωνία, Stuttgart, Στουτγάρδη, Düsseldorf,
        Ντίσελντορφ, Leipzig, Dresden""",
    "Europe/Paris": "Lyon, Λυών, Marseille, Μασσαλία, Toulouse, Bordeaux, Strasbourg, Στρασβούργο",
    "Europe/Madrid": "España, Barcelona, Βαρκελώνη, Valencia, Βαλένθια, Seville, Σεβίλλη, Bilbao, Malaga",
    "Atlantic/Canary": "Canary Islands, Tenerife, Las Palmas",
    "Europe/Rome": """Italia, Roma, Milan, Μιλάνο, Naples, Νάπολη, Turin, Τορίνο, Florence, Φλωρεντία, Venice,
        Βενετία, Bologna""",
    "Europe/Amsterdam": "Holland, Ολλανδία, Rotterdam, Ρότερνταμ, Hague, Χάγη, Utrecht, Eindhoven",
    "Europe/Brussels": "Antwerp, Ghent",
    "Europe/Zurich": "Geneva, Γενεύη, Bern, Βέρνη, Basel, Lausanne",
    "Europe/Vienna": "Wien, Salzburg, Graz",
    "Europe/Prague": "Czech Republic, Praha, Brno",
    "Europe/Warsaw": "Kraków, Κρακοβία, Wrocław, Gdańsk",
    "Europe/Stockholm": "Gothenburg, Malmö",
    "Europe/Kyiv": "Lviv, Kharkiv, Odesa, Odessa, Οδησσός",
    "Europe/Moscow": "MSK, Москва, Saint Petersburg, St Petersburg, Αγία Πετρούπολη, Kazan",
    "Europe/Istanbul": "TRT, Turkey, Ankara, Άγκυρα, Izmir, Σμύρνη, Antalya",
    "America/New_York": """EST, EDT, ET, Eastern, East Coast, NYC, NY, Brooklyn, Boston, Βοστώνη, Washington,
        Washington DC, DC, Ουάσινγκτον, Philadelphia, Φιλαδέλφεια, Miami, Μαϊάμι, Atlanta, Orlando, Tampa,
        Pittsburgh, Baltimore, Charlotte, Florida, Georgia, New Jersey, Massachusetts, Pennsylvania, Virginia,
        Ohio, Michigan, Maryland, North Carolina""",
    "America/Chicago": """CST, CDT, CT, Central, Houston, Χιούστον, Dallas, Austin, San Antonio, Minneapolis,
        New Orleans, Nashville, St Louis, Kansas City, Texas, Τέξας, Illinois, Minnesota, Wisconsin""",
    "America/Denver": "MST, MDT, MT, Mountain, Salt Lake City, Albuquerque, Colorado, Utah, New Mexico",
    "America/Phoenix": "MST, Arizona, Tucson",
    "America/Los_Angeles": """PST, PDT, PT, Pacific, West Coast, LA, SF, San Francisco, Σαν Φρανσίσκο,
        San Diego, San Jose, Seattle, Σιάτλ, Portland, Las Vegas, Λας Βέγκας, California, Καλιφόρνια, Oregon,
        Nevada, Washington""",
    "America/Anchorage": "AKST, AKDT, Alaska, Αλάσκα",
    "Pacific/Honolulu": "HST, Hawaii, Χαβάη",
    "America/Toronto": "Ottawa, Οτάβα, Montreal, Μόντρεαλ, Quebec, Ontario",
    "America/Edmonton": "Calgary, Alberta",
    "America/Vancouver": "British Columbia",
    "America/Halifax": "AST, ADT, Atlantic, Nova Scotia",
    "America/Puerto_Rico": "AST",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Mexico_City": "CST, CDMX, Guadalajara",
    "America/Costa_Rica": "San Jose",
    "America/Havana": "CST",
    "America/Guayaquil": "Quito",
    "America/Bogota": "COT, Medellín",
    "America/Sao_Paulo": "BRT, Brasília, Rio, Rio de Janeiro, Ρίο, Ρίο ντε Τζανέιρο, Belo Horizonte",
    "America/Argentina/Buenos_Aires": "ART",
    "Africa/Lagos": "WAT, Abuja",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST, Cape Town, Κέιπ Τάουν, Durban, Pretoria",
    "Africa/Cairo": "Alexandria, Αλεξάνδρεια",
    "Africa/Casablanca": "Rabat, Marrakesh",
    "Africa/Abidjan": "Ivory Coast",
    "Asia/Jerusalem": "IST, IDT, Tel Aviv, Τελ Αβίβ, Haifa",
    "Asia/Riyadh": "AST, KSA, Jeddah, Mecca",
    "Asia/Qatar": "Doha, Ντόχα",
    "Asia/Dubai": "GST, UAE, Emirates, ΗΑΕ, Abu Dhabi, Άμπου Ντάμπι",
    "Asia/Tehran": "IRST",
    "Asia/Almaty": "Astana",
    "Asia/Karachi": "PKT, Lahore, Islamabad",
    "Asia/Kolkata": """IST, Delhi, New Delhi, Δελχί, Νέο Δελχί, Mumbai, Bombay, Βομβάη, Bangalore, Bengaluru,
        Chennai, Hyderabad, Pune, Ahmedabad, Goa""",
    "Asia/Kathmandu": "NPT",
    "Asia/Yangon": "Burma",
    "Asia/Bangkok": "ICT, Phuket, Chiang Mai",
    "Asia/Ho_Chi_Minh": "Hanoi, Ανόι",
    "Asia/Jakarta": "WIB, Surabaya, Bandung",
    "Asia/Makassar": "WITA, Bali, Μπαλί",
    "Asia/Singapore": "SGT",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT, Cebu",
    "Asia/Hong_Kong": "HKT, HK",
    "Asia/Shanghai": "CST, Beijing, Peking, Πεκίνο, Shenzhen, Guangzhou, Chengdu, Wuhan",
    "Asia/Seoul": "KST, Korea, Κορέα, Busan",
    "Asia/Tokyo": "JST, Osaka, Οσάκα, Kyoto, Κιότο, Yokohama, Nagoya, Sapporo, Fukuoka",
    "Australia/Sydney": "AEST, AEDT, AET, New South Wales",
    "Australia/Brisbane": "AEST, Queensland, Gold Coast",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZST, NZDT, NZ, Wellington, Christchurch",
}

OTHER_COUNTRY_NAMES = {
    "US": "US, USA, America, United States of America, States, ΗΠΑ, Αμερική",
    "BR": "Brasil",
    "RU": "Россия",
}

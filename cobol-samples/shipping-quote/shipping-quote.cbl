       IDENTIFICATION DIVISION.
       PROGRAM-ID. SHIPQUOT.
      * COUNTER DIALOGUE: QUOTES CARRIAGE AND TRANSIT INSURANCE.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  WS-CHOICE               PIC X VALUE SPACE.
           88  CHOSE-PARCEL        VALUE '1'.
           88  CHOSE-INSURANCE     VALUE '2'.
           88  CHOSE-TOTAL         VALUE '3'.
           88  CHOSE-QUIT          VALUE 'Q' 'q' SPACE.
       01  WS-ZONE                 PIC X.
       01  WS-WEIGHT               PIC 9(3).
       01  WS-DECLARED             PIC 9(5).
       01  WS-PER-KILO             PIC 9V99.
       01  WS-CHARGE               PIC 9(5)V99.
       01  WS-TOTAL                PIC 9(7)V99 VALUE 0.
       01  WS-AMOUNT-OUT           PIC $$,$$$,$$9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           DISPLAY 'SHIPPING QUOTES'
           PERFORM 1000-MENU WITH TEST AFTER UNTIL CHOSE-QUIT
           STOP RUN.
       1000-MENU.
           DISPLAY '1 PARCEL  2 INSURANCE  3 TOTAL  Q QUIT'
           DISPLAY 'CHOICE? ' WITH NO ADVANCING
           ACCEPT WS-CHOICE
           EVALUATE TRUE
               WHEN CHOSE-PARCEL
                   PERFORM 2000-PARCEL
               WHEN CHOSE-INSURANCE
                   PERFORM 3000-INSURANCE
               WHEN CHOSE-TOTAL
                   MOVE WS-TOTAL TO WS-AMOUNT-OUT
                   DISPLAY 'TOTAL  ' WS-AMOUNT-OUT
               WHEN CHOSE-QUIT
                   DISPLAY 'GOODBYE'
               WHEN OTHER
                   DISPLAY 'NO SUCH CHOICE'
           END-EVALUATE.
       2000-PARCEL.
           DISPLAY 'ZONE (L, N, I)? ' WITH NO ADVANCING
           ACCEPT WS-ZONE
           DISPLAY 'WEIGHT IN KG? ' WITH NO ADVANCING
           ACCEPT WS-WEIGHT
           EVALUATE FUNCTION UPPER-CASE (WS-ZONE)
               WHEN 'L'   MOVE 0.85 TO WS-PER-KILO
               WHEN 'N'   MOVE 1.45 TO WS-PER-KILO
               WHEN 'I'   MOVE 4.15 TO WS-PER-KILO
               WHEN OTHER MOVE 0 TO WS-PER-KILO
           END-EVALUATE
           EVALUATE TRUE
               WHEN WS-PER-KILO = 0
                   DISPLAY 'NO SUCH ZONE'
               WHEN WS-WEIGHT = 0 OR WS-WEIGHT > 150
                   DISPLAY 'WE CARRY 1 TO 150 KG'
               WHEN OTHER
                   COMPUTE WS-CHARGE = 4.95 + WS-WEIGHT * WS-PER-KILO
                   IF WS-WEIGHT > 30
                       MULTIPLY 1.175 BY WS-CHARGE ROUNDED
                   END-IF
                   PERFORM 4000-ADD-CHARGE
           END-EVALUATE.
       3000-INSURANCE.
           DISPLAY 'DECLARED VALUE? ' WITH NO ADVANCING
           ACCEPT WS-DECLARED
           COMPUTE WS-CHARGE ROUNDED = WS-DECLARED * 0.0085
           IF WS-CHARGE < 2.50
               MOVE 2.50 TO WS-CHARGE
           END-IF
           PERFORM 4000-ADD-CHARGE.
       4000-ADD-CHARGE.
           ADD WS-CHARGE TO WS-TOTAL
           MOVE WS-CHARGE TO WS-AMOUNT-OUT
           DISPLAY 'CHARGE ' WS-AMOUNT-OUT.
